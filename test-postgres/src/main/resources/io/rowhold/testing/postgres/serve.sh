# Runs a new PostgreSQL server until standard input ends, then removes its files. The input ends
# however the JVM does, so not even a killed test run leaves a server behind.
# Each line of input stops the server with no checkpoint and no goodbye, and starts it again.
# Arguments: the folder of the binaries, a private folder that holds "password", server options.
# If PRIMARY holds the URL of a server, this one is its hot standby.
binaries=$1 home=$2
shift 2
trap 'rm -rf "$home"' EXIT
trap '' HUP INT PIPE
cd / || exit
if [ -n "$PRIMARY" ]; then
  "$binaries/pg_basebackup" -D "$home/data" -d "$PRIMARY" -R -c fast --no-sync </dev/null || exit
else
  "$binaries/initdb" -D "$home/data" -U postgres -A md5 --pwfile="$home/password" \
    -E UTF8 --locale=C --no-sync >/dev/null || exit
fi
while true; do
  if ! "$binaries/pg_ctl" -D "$home/data" -l "$home/log" -o "$*" -w -s start </dev/null; then
    cat "$home/log"
    exit 1
  fi
  echo ready
  read -r order
  "$binaries/pg_ctl" -D "$home/data" -m immediate -w -s stop
  [ "$order" = crash ] || exit
done
