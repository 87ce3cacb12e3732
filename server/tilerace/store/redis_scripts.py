"""The atomic steps of the Redis store, in Lua. Heartbeats use Redis's own clock."""

from tilerace.store.interface import LIFETIME_MS

# The hash of nodes maps each node to the time of its heartbeat, or to 'retired'. Once the format
# has been raised it also maps 'format' to 'format N'. That value is not a number on purpose:
# release 1's heartbeat fails on it, which stops an old node that was frozen during the upgrade.
_NODES = f"""
local function now()
  local time = redis.call('TIME')
  return time[1] * 1000 + math.floor(time[2] / 1000)
end
local function renew(nodes, node)
  redis.call('HSET', nodes, node, string.format('%d', now()))
end
local function format(nodes)
  return tonumber(string.match(redis.call('HGET', nodes, 'format') or '1', '%d+'))
end
local function level(node)
  return tonumber(string.match(node, '%.(%d+)$') or '1')
end
local function state(nodes, node)
  local beat = redis.call('HGET', nodes, node)
  if beat == 'retired' or level(node) < format(nodes) then return 'retired' end
  if beat and now() - beat <= {LIFETIME_MS} then return 'live' end
  return 'lapsed'
end
local function states(nodes)
  local found = {{}}
  for _, node in ipairs(redis.call('HKEYS', nodes)) do
    if node ~= 'format' then found[node] = state(nodes, node) end
  end
  return found
end
"""

CREATE = (
    _NODES
    + """
local nodes, owners, epoch, entries, final_record = unpack(KEYS)
local log, node, token = unpack(ARGV, 1, 3)
if redis.call('EXISTS', epoch, final_record) > 0 then return 0 end
renew(nodes, node)
redis.call('HSET', owners, log, node)
redis.call('SET', epoch, '1:' .. token)
for at = 4, #ARGV do redis.call('RPUSH', entries, ARGV[at]) end
return 1
"""
)

CLAIM = (
    _NODES
    + """
local nodes, owners, epoch, entries = unpack(KEYS)
local log, node, token, displace = unpack(ARGV)
local current = redis.call('GET', epoch)
if not current then
  redis.call('HDEL', owners, log)
  return nil
end
local owner = redis.call('HGET', owners, log)
if owner and owner ~= node and displace ~= 'any' then
  local found = state(nodes, owner)
  if found ~= displace and not (found == 'retired' and displace == 'lapsed') then return owner end
end
local counter = tonumber(string.match(current, '^%d+')) + 1
renew(nodes, node)
redis.call('HSET', owners, log, node)
redis.call('SET', epoch, counter .. ':' .. token)
return {counter, redis.call('LRANGE', entries, 0, -1)}
"""
)

# For each append, KEYS has its epoch and entries, then its final record if it writes one.
# ARGV has its epoch, position, ending and count, the entries, then the log, record and lifetime.
COMMIT = """
local owners = KEYS[1]
local key, arg, accepted = 2, 1, {}
while arg <= #ARGV do
  local epoch, entries = KEYS[key], KEYS[key + 1]
  local position, ending, count = tonumber(ARGV[arg + 1]), ARGV[arg + 2], tonumber(ARGV[arg + 3])
  local first, after = arg + 4, arg + 4 + count
  local length = redis.call('GET', epoch) == ARGV[arg] and redis.call('LLEN', entries)
  if length == position then
    for entry = first, after - 1 do redis.call('RPUSH', entries, ARGV[entry]) end
    if ending ~= '' then
      redis.call('SET', KEYS[key + 2], ARGV[after + 1], 'EX', ARGV[after + 2])
    end
    if ending == 'close' then
      redis.call('DEL', epoch, entries)
      redis.call('HDEL', owners, ARGV[after])
    end
  end
  accepted[#accepted + 1] = (length == position or length == position + count) and 1 or 0
  if ending == '' then key, arg = key + 2, after else key, arg = key + 3, after + 3 end
end
return accepted
"""

BEAT = (
    _NODES
    + """
renew(KEYS[1], ARGV[1])
local report = {}
for node, found in pairs(states(KEYS[1])) do report[#report + 1] = {node, found} end
return {format(KEYS[1]), report}
"""
)

READ_FORMAT = _NODES + "return format(KEYS[1])"

EXCLUDE_OLDER_NODES = (
    _NODES
    + """
local needed = tonumber(ARGV[1])
for node, found in pairs(states(KEYS[1])) do
  if found ~= 'retired' and level(node) < needed then return 0 end
end
if format(KEYS[1]) < needed then redis.call('HSET', KEYS[1], 'format', 'format ' .. needed) end
return 1
"""
)

RAISE_FORMAT = """
if tonumber(redis.call('GET', KEYS[1]) or '0') < tonumber(ARGV[1]) then
  redis.call('SET', KEYS[1], ARGV[1])
end
"""

FORGET = (
    _NODES
    + """
if state(KEYS[1], ARGV[1]) ~= 'live' then
  redis.call('HDEL', KEYS[1], ARGV[1])
end
"""
)

# KEYS has the records, then the rankings. ARGV has the number of records; for each record whether
# it existed, what it held, its new value and lifetime; then each member, score and lifetime.
SWAP = """
local records = tonumber(ARGV[1])
for key = 1, records do
  local expected = ARGV[4 * key - 2] == '1' and ARGV[4 * key - 1]
  if redis.call('GET', KEYS[key]) ~= expected then return 0 end
end
for key = 1, records do
  redis.call('SET', KEYS[key], ARGV[4 * key], 'EX', ARGV[4 * key + 1])
end
for key = records + 1, #KEYS do
  local member, score, lifetime = unpack(ARGV, records + 3 * key - 1, records + 3 * key + 1)
  if score == '' then
    redis.call('ZREM', KEYS[key], member)
  else
    redis.call('ZADD', KEYS[key], score, member)
    if lifetime ~= '' then redis.call('EXPIRE', KEYS[key], lifetime) end
  end
end
return 1
"""
