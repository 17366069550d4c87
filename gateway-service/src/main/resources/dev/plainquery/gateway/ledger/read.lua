local query, ending = unpack(KEYS)

local going = redis.call('HMGET', query, 'query', 'pause')
return {going[1] or '', going[2] or '', redis.call('GET', ending) or ''}
