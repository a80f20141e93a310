# survivor.sh MARKER FOLDER: shows that it hears the host, waits for the host's word, and writes the marker.
trap '' HUP TERM PIPE
folder=$2

# wait_for NAME ROUNDS
wait_for() {
    rounds=$2
    while [ ! -e "$folder/$1" ]; do
        rounds=$((rounds - 1))
        [ $rounds -gt 0 ] || { true >"$folder/gave-up"; exit 1; }
        sleep 0.02
    done
}

true >"$folder/alive"
wait_for noticed 400
true >"$folder/ready"
wait_for go 6000
echo "$1" >"$folder/survived"
true >"$folder/shown"
