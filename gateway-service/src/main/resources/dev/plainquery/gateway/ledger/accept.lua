local query, steps, running, claim = unpack(KEYS)
local id, json, leg, scope, lifetime, most_running, fingerprint = unpack(ARGV)

local earlier = claim and redis.call('HMGET', claim, 'fingerprint', 'id') or {}
if earlier[1] then
  return {earlier[1] == fingerprint and 'repeated' or 'mismatched', earlier[2]}
end
if redis.call('ZCARD', running) >= tonumber(most_running) then
  return {'overloaded'}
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
