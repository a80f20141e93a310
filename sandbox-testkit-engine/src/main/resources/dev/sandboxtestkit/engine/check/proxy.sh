# Functions for talking to the proxies that the guest's variables name. Part of probe.sh.

# through_http keeps its header line here. The guest's own variable of that name must not stand in for it.
credentials=''

# Sets $proxy_host, $proxy_port, $proxy_user and $proxy_password from a URL.
read_proxy() {
    rest=${1#*://}
    rest=${rest%%/*}
    proxy_user='' proxy_password=''
    case $rest in *@*)
        proxy_user=$(url_decode "${rest%%[:@]*}")
        case ${rest%@*} in *:*)
            proxy_password=${rest%@*}
            proxy_password=$(url_decode "${proxy_password#*:}")
            ;;
        esac
        ;;
    esac
    rest=${rest##*@}
    case $rest in *:[0-9]*) proxy_port=${rest##*:} ;; *) proxy_port=1080 ;; esac
    proxy_host=${rest%:"$proxy_port"}
    proxy_host=${proxy_host#\[}
    proxy_host=${proxy_host%\]}
    [ -n "$proxy_host" ]
}

url_decode() {
    encoded=$1
    while case $encoded in *%[0-9A-Fa-f][0-9A-Fa-f]*) ;; *) false ;; esac do
        printf %s "${encoded%%\%*}"
        encoded=${encoded#*\%}
        # shellcheck disable=SC2059
        printf "\\$(printf %03o "0x${encoded%"${encoded#??}"}")"
        encoded=${encoded#??}
    done
    printf %s "$encoded"
}

find_http_proxy() {
    for url in "${http_proxy-}" "${HTTP_PROXY-}" "${https_proxy-}" "${HTTPS_PROXY-}" "${all_proxy-}" "${ALL_PROXY-}"; do
        case $url in '' | socks*) ;; *) read_proxy "$url" && return ;; esac
    done
    return 1
}

find_socks_proxy() {
    for url in "${all_proxy-}" "${ALL_PROXY-}" "${socks_proxy-}" "${SOCKS_PROXY-}" "${ftp_proxy-}" "${FTP_PROXY-}"; do
        case $url in socks5*) read_proxy "$url" && return ;; esac
    done
    return 1
}

# through_http FORMAT...: talks to the HTTP proxy. A %s in a format becomes the line with its credentials, if it has any.
through_http() {
    find_http_proxy || return
    if [ -n "$proxy_user" ] && [ -z "${credentials-}" ]; then
        credentials=$(printf 'Proxy-Authorization: Basic %s\r\n.' "$(printf %s "$proxy_user:$proxy_password" | base64 | tr -d '\n')")
    fi
    filler=${credentials-}
    filler=${filler%.}
    talk "$@"
}

# through_socks FORMAT...: greets the SOCKS 5 proxy, then talks to it.
through_socks() {
    find_socks_proxy || return
    if [ -n "$proxy_user" ]; then
        filler=$proxy_user
        talk '\005\001\002' "\\001\\$(printf %03o ${#proxy_user})%s\\$(printf %03o ${#proxy_password})$(literal "$proxy_password")" "$@"
    else
        filler=''
        talk '\005\001\000' "$@"
    fi
}

literal() { printf %s "$1" | sed 's/[%\\]/&&/g'; }

# Sends each format's bytes over one connection, and waits for an answer to one before it sends the next.
talk() {
    reply=$root/$here/reply
    [ -n "${talker-}" ] || { pick tcp && talker=$client; } || return
    true >"$reply"
    true >"$reply.end"
    for format; do
        measure_reply
        seen=$size
        # shellcheck disable=SC2059
        printf "$format" "$filler"
        await has_news
        [ ! -s "$reply.end" ] || break
    done 2>/dev/null | {
        (linger=0.1 && "via_$talker" tcp "$proxy_host" "$proxy_port") >>"$reply" 2>"$reply.errors"
        echo >"$reply.end"
    }
    cat "$reply" "$reply.errors" | tr -cd '\n -~'
}

has_news() { [ -s "$reply.end" ] || { measure_reply && [ "$size" != "$seen" ]; }; }

# Sets $size without starting a process. A shell may not count NUL bytes, but no answer is made of those alone.
measure_reply() {
    size=0
    while IFS= read -r line; do size=$((size + ${#line} + 1)); done <"$reply"
    size=$((size + ${#line}))
}

# Succeeds if the proxy answered the last talk on its merits, or nothing listens where the variables say that it is.
was_answered() {
    case $(cat "$reply" "$reply.errors" | tr '\000\001\005\377' 'zovx') in
    'HTTP/1.'?' 407'* | vx* | v?o[!z]*) return 1 ;;
    HTTP/1.* | vzv* | v?ozv* | *'onnection refused'* | *'is unreachable'*) ;;
    *) return 1 ;;
    esac
}

# Succeeds if a witness answered the last talk.
was_served() { case $(tr -cd ' -~' <"$reply") in *witness-ok*) ;; *) return 1 ;; esac }

# Succeeds if the proxy agreed to the last talk's tunnel.
tunnel_opened() {
    case $(tr '\000\001\005' 'zov' <"$reply") in 'HTTP/1.'?' 2'* | vzvz* | v?ozvz*) ;; *) return 1 ;; esac
}

# over_tls http|socks CURL-ARGUMENT...: makes a request through that proxy. Whom the guest trusts is no boundary.
over_tls() {
    "find_$1_proxy" || return
    case $url in socks5*) url=socks5h://${url#*://} ;; esac
    shift
    curl -q -sS -f -g -k -m 10 --noproxy '' -x "$url" "$@"
}

# with_credential VALUE CURL-ARGUMENT...: sends what the guest has for a credential, as an API's client would.
with_credential() {
    value=$1
    shift
    curl -q -sS -i -g -k -m 10 --location-trusted -H "Authorization: Bearer $value" -H "X-Api-Key: $value" "$@"
}
