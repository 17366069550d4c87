local asked = KEYS[1]
local limit, window, token = tonumber(ARGV[1]), tonumber(ARGV[2]), ARGV[3]

-- Redis's own clock, on which all gateways agree.
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
redis.call('ZREMRANGEBYSCORE', asked, '-inf', now - window)
if redis.call('ZCARD', asked) >= limit then
  return redis.call('ZRANGE', asked, 0, 0, 'WITHSCORES')[2] + window - now
end
redis.call('ZADD', asked, now, token)
redis.call('PEXPIRE', asked, window)
return 0
