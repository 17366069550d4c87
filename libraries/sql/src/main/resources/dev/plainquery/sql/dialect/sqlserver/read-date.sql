-- From given.written to its dates: readings.certain, or readings.day_first and readings.month_first; and readings.clock.
CROSS APPLY (
  SELECT PATINDEX('%[T ,][0-9]:[0-9][0-9]%', given.written) AS short_clock,
    PATINDEX('%[T ,][0-9][0-9]:[0-9][0-9]%', given.written) AS long_clock
) AS found
CROSS APPLY (
  SELECT COALESCE(NULLIF(found.short_clock, 0), NULLIF(found.long_clock, 0), LEN(given.written) + 1) AS clock_start
) AS cut
CROSS APPLY (
  SELECT TRANSLATE(TRIM(REPLACE(LEFT(given.written, cut.clock_start - 1), ',', ' ')), '-.', '//') AS slashed
) AS days
CROSS APPLY (
  SELECT CASE
      WHEN days.slashed LIKE '[12][0-9][0-9][0-9]/[0-9]%/[0-9]%' THEN TRY_CONVERT(date, days.slashed, 111)
      WHEN days.slashed LIKE '[12][09][0-9][0-9][01][0-9][0-3][0-9]' THEN TRY_CONVERT(date, days.slashed, 112)
      WHEN days.slashed LIKE '%[A-Za-z][A-Za-z][A-Za-z]%' AND days.slashed LIKE '%[0-9]%[ /][12][0-9][0-9][0-9]'
        THEN TRY_CONVERT(date, REPLACE(days.slashed, '/', ' '))
    END AS certain,
    CASE WHEN days.slashed LIKE '[0-9]%/%[0-9]/[12][0-9][0-9][0-9]' THEN TRY_CONVERT(date, days.slashed, 103) END AS day_first,
    CASE WHEN days.slashed LIKE '[0-9]%/%[0-9]/[12][0-9][0-9][0-9]' THEN TRY_CONVERT(date, days.slashed, 101) END AS month_first,
    ' ' + SUBSTRING(given.written, cut.clock_start + 1, 40) AS clock
) AS readings
