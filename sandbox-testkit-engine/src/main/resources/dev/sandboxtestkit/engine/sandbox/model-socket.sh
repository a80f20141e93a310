# On the host. $0 is socat, $1 the socket and $2 the model's port. Prints a line once the socket is there,
# and ends with its input.
"$0" "UNIX-LISTEN:$1,fork,mode=666" "TCP:127.0.0.1:$2" >&2 &
until [ -S "$1" ]; do
    kill -0 $! || exit
    sleep 0.01
done
echo
read -r _
kill $!
