# shellcheck shell=bash
# The slow half of ./rankline, which reads this file only when there is something to build.
# The command-line archive has it too, for the AOT cache alone.
#
#   .cache/cli/current -> build.XXXXXX   one build; commands that are running keep theirs
#     *.jar, class-path                  copies, which "mvn clean" leaves alone
#     stamp                              dated when the build began
#     jvm.XXXXXX/                        for each JVM that has run it: its AOT cache of loaded and linked classes

check_java() {
  local text
  text=$("$java" -version 2>&1) || fail "$java does not start: ${text//$'\n'/ }"
  [[ $text =~ version\ \"(1\.)?([0-9]+) ]] || fail "$java does not tell its version"
  ((BASH_REMATCH[2] >= 25)) ||
    fail "$java is Java ${BASH_REMATCH[2]}: install a JDK 25 or later, or set JAVA_HOME to one"
}

build() {
  [[ $("$java" --list-modules 2>/dev/null) == *jdk.compiler* ]] ||
    fail "$java has no compiler, and the first run needs one: install a full JDK 25 or later"
  type -P mvn >/dev/null || fail "there is no mvn on the PATH, and the first run needs it: install Maven 3.10 or later"
  echo "rankline: building the command line with Maven; this happens once after each change" >&2
  local target=$root/bundles/io.rankline.cli/target log=$built/build.log next jars old
  next=$(mktemp -d "$built/build.XXXXXX") || exit 1
  chmod a+rx "$next"
  touch "$next/stamp"
  rm -rf "$target/lib"
  if ! (cd "$root" && mvn -B -q -Dmaven.test.skip -pl :io.rankline.cli -am package) </dev/null >"$log" 2>&1 9>&- ||
    ! cp "$target/io.rankline.cli.jar" "$target"/lib/*.jar "$next"; then
    rm -rf "$next"
    grep -m 5 'ERROR' "$log" >&2
    fail "the build failed; its output is in $log"
  fi
  jars=("$next"/io.rankline.*.jar)
  for old in "$next"/*.jar; do
    [[ $old == "$next"/io.rankline.* ]] || jars+=("$old")
  done
  (IFS=: && echo "${jars[*]}") >"$next/class-path"
  for old in "$built"/build.??????; do
    [[ $old == "$next" || $old -ef $built/current ]] || rm -rf "$old"
  done
  ln -sfn "${next##*/}" "$built/current"
}

# The cache only saves time, so a JVM that cannot make one goes without.
cache_classes() {
  find_class_path
  mkdir -p "$built/current"
  jvm=$(mktemp -d "$built/current/jvm.XXXXXX") || exit 1
  chmod a+rx "$jvm"
  # No profiles, which from one small trace mislead the JIT on others. No machine code, since a
  # cluster's nodes share this folder and may differ in their processors.
  local options=(-XX:-UseCompressedOops -XX:+UseSerialGC -Djava.awt.headless=true -cp "$class_path"
    -XX:+UnlockDiagnosticVMOptions -XX:-AOTRecordTraining -XX:-AOTAdapterCaching
    "-XX:AOTConfiguration=$jvm/scratch/classes")
  mkdir "$jvm/scratch"
  {
    "$java" "${options[@]}" -XX:AOTMode=record io.rankline.cli.Rehearsal "$jvm/scratch" "$root"/examples/*/*.otf2 &&
      "$java" "${options[@]}" -XX:AOTMode=create "-XX:AOTCache=$jvm/classes.aot"
  } </dev/null >"$jvm/log" 2>&1 || rm -f "$jvm/classes.aot"
  rm -rf "$jvm/scratch"
  touch -r "$java" "$jvm/date"
  [[ $java == /* ]] || java=$PWD/$java
  ln -s "$java" "$jvm/java"
  ln -s "$root" "$jvm/root"
}

# Leaves a fresh build, and sets jvm.
prepare() {
  check_java
  if ! mkdir -p "$built" 2>/dev/null || [[ ! -w $built ]]; then
    is_fresh || fail "the command line must be built, but $built cannot be written"
    jvm=$built/none
    return
  fi
  {
    if type -P flock >/dev/null && ! flock --nonblock 9; then
      echo "rankline: waiting for another build of the command line" >&2
      flock 9
    fi
    is_fresh || build
    find_jvm || cache_classes
  } 9>"$built/lock"
}
