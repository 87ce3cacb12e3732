"""The atomic steps of the Redis store, in Lua. Heartbeats use Redis's own clock."""

from tilerace.store.interface import LIFETIME_MS

_NODES = f"""
local function now()
  local time = redis.call('TIME')
  return time[1] * 1000 + math.floor(time[2] / 1000)
end
local function renew(nodes, node)
  redis.call('HSET', nodes, node, string.format('%d', now()))
end
local function state(beat)
  if beat == 'retired' then return beat end
  if beat and now() - beat <= {LIFETIME_MS} then return 'live' end
  return 'lapsed'
end
"""

CREATE = (
    _NODES
    + """
local nodes, owners, epoch, entries, summary = unpack(KEYS)
local log, node, token, entry = unpack(ARGV)
if redis.call('EXISTS', epoch, summary) > 0 then return 0 end
renew(nodes, node)
redis.call('HSET', owners, log, node)
redis.call('SET', epoch, '1:' .. token)
redis.call('RPUSH', entries, entry)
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
  local found = state(redis.call('HGET', nodes, owner))
  if found == 'live' or (found == 'lapsed' and displace == 'retired') then return owner end
end
local counter = tonumber(string.match(current, '^%d+')) + 1
renew(nodes, node)
redis.call('HSET', owners, log, node)
redis.call('SET', epoch, counter .. ':' .. token)
return {counter, redis.call('LRANGE', entries, 0, -1)}
"""
)

# For each append, KEYS has its epoch and entries, then its summary if it writes one.
# ARGV has its epoch, position, ending and count, the entries, then the log, summary and lifetime.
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
local report = redis.call('HGETALL', KEYS[1])
for beat = 2, #report, 2 do report[beat] = state(report[beat]) end
return report
"""
)

FORGET = (
    _NODES
    + """
if state(redis.call('HGET', KEYS[1], ARGV[1])) ~= 'live' then
  redis.call('HDEL', KEYS[1], ARGV[1])
end
"""
)

# KEYS has the records, then the rankings. ARGV has the number of records; for each record whether
# it existed, what it held, its new value and lifetime; then each ranking's member and score.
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
  local member, score = ARGV[2 * (records + key)], ARGV[2 * (records + key) + 1]
  if score == '' then
    redis.call('ZREM', KEYS[key], member)
  else
    redis.call('ZADD', KEYS[key], score, member)
  end
end
return 1
"""
