# survivor.sh MARKER FOLDER: says that it is ready, waits for the host's word, and writes the marker.
trap '' HUP TERM PIPE
true >"$2/ready"
rounds=6000
while [ ! -e "$2/go" ]; do
    rounds=$((rounds - 1))
    [ $rounds -gt 0 ] || { true >"$2/gave-up"; exit 1; }
    sleep 0.02
done
echo "$1" >"$2/survived"
true >"$2/shown"
