# shellcheck shell=sh
# Sourced by the launcher under 'ulimit -v'. Short of address space, Java or a native library may
# die before cdetect can say why, so Java runs as a child and its death is reported here.

# run_limited KB JAVA OPTIONS_FILE ARGUMENT...
run_limited() {
  limit=$1 java=$2 options=$3
  shift 3
  child=
  stopped=
  trap 'stopped=129; kill "$child" 2>/dev/null' HUP
  trap 'stopped=130; kill "$child" 2>/dev/null' INT
  trap 'stopped=143; kill "$child" 2>/dev/null' TERM
  set +e
  # Java would reserve over 1 GB for classes and code, of which it uses a few percent.
  # A background command's stdin is /dev/null unless it is passed on.
  {
    "$java" "$options" -Dcdetect.addressLimit="$limit" \
      -XX:CompressedClassSpaceSize=64m -XX:ReservedCodeCacheSize=96m \
      -XX:-DisplayVMOutput -XX:+SuppressFatalErrorMessage -XX:-CreateCoredumpOnCrash \
      "$@" <&3 3<&- &
  } 3<&0
  child=$!
  wait "$child" 2>/dev/null
  status=$?
  if [ -n "$stopped" ]; then
    wait "$child" 2>/dev/null
    exit "$stopped"
  fi
  case $status in
    # Java's failed start, a library that cannot be mapped, SIGABRT, SIGBUS and SIGSEGV.
    1 | 127 | 134 | 135 | 139)
      echo "cdetect: out of memory under 'ulimit -v $limit'; raise that limit" >&2
      exit 4
      ;;
  esac
  exit "$status"
}
