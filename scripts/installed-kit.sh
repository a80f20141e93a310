# Sourced by the scripts that install the kit or test what was installed.
root=$(cd "$(dirname "$0")/.." && pwd)
repository=${MAVEN_REPOSITORY:-$HOME/.m2/repository}
installed=$repository/dev/sandboxtestkit
version=$(sed -n 's|^  <version>\(.*\)</version>|\1|p' "$root/pom.xml")
cli_jar=$installed/sandbox-testkit-engine/$version/sandbox-testkit-engine-$version-cli.jar

# These JVMs end before the optimising compiler pays off.
quick_jvm=(-XX:TieredStopAtLevel=1 -XX:+UseSerialGC)

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Runs inside the program $wrapper, if that is set.
wrapper=
maven() {
    MAVEN_OPTS="${MAVEN_OPTS:-} ${quick_jvm[*]}" ${wrapper:+"$wrapper"} \
        mvn -B --no-transfer-progress -Dmaven.repo.local="$repository" "$@"
}

fail() {
    echo "$(basename "$0"): $1" >&2
    exit 1
}
