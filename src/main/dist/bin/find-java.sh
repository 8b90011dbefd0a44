# shellcheck shell=sh
# Sourced by the launchers. Sets $java, or exits if there is none that is new enough.
java=${JAVA_HOME:+$JAVA_HOME/bin/}java
version=
if java=$(command -v "$java"); then
  # Reading the release file spares a start of Java. A version manager's shim has none beside it.
  release=$(readlink -f "$java" 2>/dev/null) || release=$java
  release=${release%/bin/java}/release
  if [ "$java" = /usr/bin/java ] && [ -x /usr/libexec/java_home ]; then
    release=$(/usr/libexec/java_home 2>/dev/null || true)/release
  fi
  if [ -r "$release" ]; then
    while IFS='="' read -r name _ value _; do
      if [ "$name" = JAVA_VERSION ]; then version=$value; fi
    done <"$release"
  fi
  [ -n "$version" ] || version=$("$java" -version 2>&1 | sed -n 's/^[a-z]* version "\([^"]*\)".*/\1/p')
fi
major=${version%%[!0-9]*}
if [ "${major:-0}" -lt 25 ]; then
  echo "cdetect: Java 25 or later is needed${version:+, not $version}; install it, or set JAVA_HOME" >&2
  exit 4
fi
