"""The atomic steps of the Redis store, in Lua. Heartbeats use Redis's own clock."""

from functools import cache
from hashlib import sha1

from tilerace.store.interface import LIFETIME_MS

# The hash of nodes maps each node to the time of its heartbeat, or to 'retired'. Once the format
# has been raised it also maps 'format' to 'format N'. That value is not a number on purpose:
# release 1's heartbeat fails on it, which stops an old node that was frozen during the upgrade.
_NODES = f"""
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local nodes = KEYS[1]
local format = tonumber(string.match(redis.call('HGET', nodes, 'format') or '1', '%d+'))
local function level(node)
  return tonumber(string.match(node, '%.(%d+)$') or '1')
end
local function state(node, beat)
  beat = beat or redis.call('HGET', nodes, node)
  if beat == 'retired' or level(node) < format then return 'retired' end
  if beat and now - beat <= {LIFETIME_MS} then return 'live' end
  return 'lapsed'
end
local function states()
  local found, all = {{}}, redis.call('HGETALL', nodes)
  for at = 1, #all, 2 do
    if all[at] ~= 'format' then found[#found + 1] = {{all[at], state(all[at], all[at + 1])}} end
  end
  return found
end
"""

CREATE = """
local owners, epoch, entries, final_record = unpack(KEYS)
local log, node, token = unpack(ARGV, 1, 3)
if redis.call('EXISTS', epoch, final_record) > 0 then return 0 end
redis.call('HSET', owners, log, node)
redis.call('SET', epoch, '1:' .. token)
for at = 4, #ARGV do redis.call('RPUSH', entries, ARGV[at]) end
return 1
"""

# It gives the log's owner instead, unless that is the claiming node or the one to be replaced.
CLAIM = """
local owners, epoch, entries = unpack(KEYS)
local log, node, token, replaced = unpack(ARGV)
local current = redis.call('GET', epoch)
if not current then
  redis.call('HDEL', owners, log)
  return nil
end
local owner = redis.call('HGET', owners, log)
if owner and owner ~= node and owner ~= replaced then return owner end
local counter = tonumber(string.match(current, '^%d+')) + 1
redis.call('HSET', owners, log, node)
redis.call('SET', epoch, counter .. ':' .. token)
return {counter, redis.call('LRANGE', entries, 0, -1)}
"""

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

RENEW = _NODES + "redis.call('HSET', nodes, ARGV[1], string.format('%d', now))\n"

BEAT = RENEW + "return {format, states()}"

MAY_DISPLACE = (
    _NODES
    + """
local found, displace = state(ARGV[1]), ARGV[2]
return displace == 'any' or found == displace or (found == 'retired' and displace == 'lapsed')
"""
)

FORGET = _NODES + "if state(ARGV[1]) ~= 'live' then redis.call('HDEL', nodes, ARGV[1]) end"

READ_FORMAT = _NODES + "return format"

EXCLUDE_OLDER_NODES = (
    _NODES
    + """
local needed = tonumber(ARGV[1])
for _, node in ipairs(states()) do
  if node[2] ~= 'retired' and level(node[1]) < needed then return 0 end
end
if format < needed then redis.call('HSET', nodes, 'format', 'format ' .. needed) end
return 1
"""
)

RAISE_FORMAT = """
if tonumber(redis.call('GET', KEYS[1]) or '0') < tonumber(ARGV[1]) then
  redis.call('SET', KEYS[1], ARGV[1])
end
"""

# For each record, ARGV has whether it existed, what it held, its new value and its lifetime.
SWAP = """
for key = 1, #KEYS do
  local expected = ARGV[4 * key - 3] == '1' and ARGV[4 * key - 2]
  if redis.call('GET', KEYS[key]) ~= expected then return 0 end
end
for key = 1, #KEYS do
  redis.call('SET', KEYS[key], ARGV[4 * key - 1], 'EX', ARGV[4 * key])
end
return 1
"""

PUT_SCORE = """
local score, member, lifetime = unpack(ARGV)
if score == '' then return redis.call('ZREM', KEYS[1], member) end
redis.call('ZADD', KEYS[1], score, member)
if lifetime ~= '' then redis.call('EXPIRE', KEYS[1], lifetime) end
"""

_SOURCES: dict[str, str] = {}


@cache
def digest(script: str) -> str:
    name = sha1(script.encode(), usedforsecurity=False).hexdigest()
    _SOURCES[name] = script
    return name


def source(name: str) -> str:
    """For a server that does not know this digest yet."""
    return _SOURCES[name]
