local conversation, exchanges = unpack(KEYS)
local owner, connection, now, lifetime = unpack(ARGV)

redis.call('HSETNX', conversation, 'owner', owner)
if redis.call('HGET', conversation, 'owner') ~= owner then
  return -1
end
redis.call('HSETNX', conversation, 'created_at', now)
redis.call('HSET', conversation, 'connection', connection)
for index = 5, #ARGV do
  redis.call('RPUSH', exchanges, ARGV[index])
end
redis.call('EXPIRE', conversation, lifetime)
redis.call('EXPIRE', exchanges, lifetime)
return redis.call('LLEN', exchanges)
