local query, steps, running, reserve, claim = unpack(KEYS)
local id, json, leg, scope, lifetime, most_running, fingerprint = unpack(ARGV)
local RESERVED_FOR_EACH = 5

local earlier = claim and redis.call('HMGET', claim, 'fingerprint', 'id') or {}
if earlier[1] then
  return {earlier[1] == fingerprint and 'repeated' or 'mismatched', earlier[2]}
end
local free = tonumber(most_running) - redis.call('ZCARD', running)
if free <= 0 then
  return {'overloaded'}
end
-- The last tenth of the places is shared out a few to each caller, so that no one caller can shut out the rest.
if free <= tonumber(most_running) / 10 then
  for _, held in ipairs(redis.call('SMEMBERS', reserve)) do
    if not redis.call('ZSCORE', running, held) then
      redis.call('SREM', reserve, held)
    end
  end
  if redis.call('SCARD', reserve) >= RESERVED_FOR_EACH then
    return {'overloaded'}
  end
  redis.call('SADD', reserve, id)
  redis.call('EXPIRE', reserve, lifetime)
end
if claim then
  redis.call('HSET', claim, 'fingerprint', fingerprint, 'id', id)
  redis.call('EXPIRE', claim, lifetime)
end
redis.call('HSET', query, 'query', json, 'leg', leg, 'scope', scope)
redis.call('EXPIRE', query, lifetime)
redis.call('XADD', steps, '*', 'stage', 'received', 'message', 'Received the question')
redis.call('EXPIRE', steps, lifetime)
redis.call('ZADD', running, leg, id)
return {'accepted'}
