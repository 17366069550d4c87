local query, running, paused = unpack(KEYS)
local id, json, paused_leg, next_leg = unpack(ARGV)

-- Of two decisions on one checkpoint, only the first finds the pause.
if redis.call('HGET', query, 'leg') ~= paused_leg or redis.call('HDEL', query, 'pause') == 0 then
  return 0
end
redis.call('HSET', query, 'query', json, 'leg', next_leg)
redis.call('ZREM', paused, id)
redis.call('ZADD', running, next_leg, id)
return 1
