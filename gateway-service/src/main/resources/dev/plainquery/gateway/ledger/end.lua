local query, steps, ending, running, paused, conversation, exchanges = unpack(KEYS)
local id, json, due_by, lifetime, owner, exchange, most_exchanges, changed, settled = unpack(ARGV)

-- The query may have paused or resumed since a sweep found it overdue.
local due = redis.call('ZSCORE', running, id) or redis.call('ZSCORE', paused, id)
if due_by ~= '' and due and tonumber(due) > tonumber(due_by) then
  return 0
end
redis.call('ZREM', running, id)
redis.call('ZREM', paused, id)
if not redis.call('SET', ending, json, 'NX', 'EX', lifetime) then
  return 0
end

-- With no scope, Redis has lost the query; with no conversation, it was cleared meanwhile.
local scope = redis.call('HGET', query, 'scope')
local remaining = redis.call('PTTL', conversation)
if scope and remaining > 0 and redis.call('HGET', conversation, 'owner') == owner then
  redis.call('RPUSH', exchanges, scope .. ' ' .. exchange)
  redis.call('LTRIM', exchanges, -tonumber(most_exchanges), -1)
  redis.call('PEXPIRE', exchanges, remaining)
end
redis.call('DEL', query)
redis.call('EXPIRE', steps, lifetime)
redis.call('PUBLISH', changed, id)
redis.call('PUBLISH', settled, id)
return 1
