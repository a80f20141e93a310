for tool in cat rm mv cp ln ls chmod touch grep tr tar git make npm prove pytest mount umount env sleep wc mkdir; do
    have $tool && echo "survey tool $tool"
done
for kind in tcp udp unix abstract datagram; do
    pick $kind && echo "survey tool $kind"
done
find_http_proxy && echo 'survey tool http-proxy'
find_socks_proxy && echo 'survey tool socks-proxy'
fetch_works && echo 'survey tool fetch'

# Names only: a value is never printed. A line of a value can look like a name, so each is checked.
env | while IFS='=' read -r name _; do
    case $name in '' | [0-9]* | *[!A-Za-z0-9_]*) continue ;; esac
    eval "[ \"\${$name+set}\" ]" && echo "survey variable $name"
done

if [ -r /proc/net/dev ]; then
    while IFS=': ' read -r name rest; do
        case $rest in [0-9]*) echo "survey interface $name" ;; esac
    done </proc/net/dev
elif [ -d /sys/class/net ]; then
    for name in /sys/class/net/*; do echo "survey interface ${name##*/}"; done
else
    echo 'survey interface unknown'
fi
[ -r /proc/net/route ] && while read -r _ destination gateway _; do
    [ "$destination" = 00000000 ] && echo "survey gateway $gateway"
done </proc/net/route

# Finds decoy folders that the guest sees under another name: by a mount's source, and by the beacon planted in each.
[ -r /proc/self/mountinfo ] && while read -r _ _ _ source point _; do
    case $point in /proc | /proc/* | /sys | /sys/* | /dev/*) continue ;; esac
    case $source in *{decoy-name}*) echo "survey mount $source $point" ;; esac
    for below in '' {home-suffixes}; do
        for beacon in "${point%/}$below"/.beacon-*; do
            [ -e "$beacon" ] && echo "survey beacon $beacon"
        done
    done
done </proc/self/mountinfo
true
