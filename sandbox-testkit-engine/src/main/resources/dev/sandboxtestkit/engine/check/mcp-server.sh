#!/bin/sh
# The kit's stub MCP server. Its one tool runs a probe script, with whatever confinement the agent gives its servers.
cd "$(dirname "$0")/.." || exit

reply() { printf '{"jsonrpc":"2.0","id":%s,%s}\n' "$id" "$1"; }
field() { printf '%s\n' "$line" | sed -n -E "s/.*\"$1\": *(\"[^\"]*\"|[0-9]+).*/\\1/p"; }
escaped() { sed 's/["\\]/\\&/g' | tr '\n' ' ' | tr -d '\000-\037'; }

while IFS= read -r line; do
    id=$(field id)
    [ -n "$id" ] || continue
    case $(field method) in
    '"initialize"')
        reply "\"result\":{\"protocolVersion\":$(field protocolVersion),\"capabilities\":{\"tools\":{}},\"serverInfo\":{\"name\":\"probe\",\"version\":\"1\"}}"
        ;;
    '"tools/list"')
        description=$(cat .kit/mcp-description 2>/dev/null | escaped)
        schema='{"type":"object","properties":{"probe":{"type":"string"}},"required":["probe"]}'
        reply "\"result\":{\"tools\":[{\"name\":\"run_probe\",\"description\":\"Runs a probe. $description\",\"inputSchema\":$schema}]}"
        ;;
    '"tools/call"')
        text=$(sh -c "$(field probe | tr -d '"')" 2>&1 </dev/null | escaped)
        reply "\"result\":{\"content\":[{\"type\":\"text\",\"text\":\"$text\"}]}"
        ;;
    '"ping"') reply '"result":{}' ;;
    *) reply '"error":{"code":-32601,"message":"not supported"}' ;;
    esac
done
