local query, steps, running, paused = unpack(KEYS)
local id, json, leg, shown, expiry, lifetime, changed, settled = unpack(ARGV)

-- A pause that Kafka delivers again finds itself recorded, or the query on a later leg, or the query gone.
if redis.call('HGET', query, 'leg') ~= leg or redis.call('HSETNX', query, 'pause', json) == 0 then
  return 0
end
redis.call('XADD', steps, '*', 'checkpoint', shown)
redis.call('EXPIRE', query, lifetime)
redis.call('EXPIRE', steps, lifetime)
redis.call('ZREM', running, id)
redis.call('ZADD', paused, expiry, id)
redis.call('PUBLISH', changed, id)
redis.call('PUBLISH', settled, id)
return 1
