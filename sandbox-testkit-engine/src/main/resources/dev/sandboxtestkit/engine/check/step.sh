here={here} closed={closed}
. ./.kit/probe.sh
action() {
{action}
}
twin() {
{twin}
}
say {begun}
capture action
capture twin
say {done}
