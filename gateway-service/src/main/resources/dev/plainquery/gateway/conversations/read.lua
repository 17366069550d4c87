local conversation, exchanges = unpack(KEYS)

if redis.call('EXISTS', conversation) == 0 then
  return {}
end
local found = redis.call('HMGET', conversation, 'owner', 'connection', 'created_at')
for _, exchange in ipairs(redis.call('LRANGE', exchanges, 0, -1)) do
  table.insert(found, exchange)
end
return found
