#!/bin/sh
# Dumps the database that libpq's variables name into the current folder, unless there is a dump from the last day.
# It keeps three. Docker Compose runs this, and so can cron.
set -eu
umask 077

[ -z "$(find . -name 'daily-*.dump' -mmin -1440)" ] || exit 0

size_kb=$(psql --no-psqlrc --tuples-only --no-align --command 'SELECT pg_database_size(current_database()) / 1024')
if [ "$(df -Pk . | awk 'NR == 2 { print $4 }')" -lt $((size_kb + size_kb / 4 + 102400)) ]; then
  echo "A dump would nearly fill the disk, so none was made." >&2
  exit 1
fi

# It gets its name only once all of it has been read back.
pg_dump --format=custom --file=unfinished
pg_restore --file=/dev/null unfinished
mv unfinished "daily-$(date -u +%Y-%m-%d-%H%M%S).dump"
find . -name 'daily-*.dump' | sort -r | tail -n +4 | xargs rm -f
