#!/bin/sh
# Runs the command given, after a wait that doubles with each recent start.
#
# Discord resets a token after 1,000 logins in a day, and each start is a login for each shard. The starts
# are counted in files, so the count holds whatever does the restarting, and however the last run ended.
set -eu

in_file=$(grep -is '^[^#]*PAIZHUO_SHARD_COUNT' .env | tail -n 1 | cut -d '#' -f 1)
shards=$(printf %s "${PAIZHUO_SHARD_COUNT:-$in_file}" | tr -cd 0-9)
longest=$((900 * ${shards:-1}))
starts=$HOME/recent-starts

mkdir -p "$starts"
find "$starts" -type f -mmin +$((12 * longest / 60)) -delete
recent=$(find "$starts" -type f | wc -l)
seconds=$(((1 << (recent < 20 ? recent : 20)) - 1))
seconds=$((seconds < longest ? seconds : longest))

if [ "$seconds" -gt 0 ]; then
    echo "Waiting $seconds s, after $recent recent starts. To start at once, delete $starts and restart." >&2
    trap 'kill $!; exit 0' TERM INT
    sleep "$seconds" &
    wait $!
fi
mkdir -p "$starts"
mktemp -p "$starts" >/dev/null
exec "$@"
