#!/usr/bin/env bash
# Takes Trace Compass 6.2 from Debian 11's packages into .cache/debian, and writes the target file
# that joins it with platform.target. Needs no root, and leaves the system's apt state alone.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
out=$(cd "$here/../.." && pwd)/.cache/debian
keyring=/usr/share/keyrings/debian-archive-keyring.gpg

download() {
  local mirror
  mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep -m 1 '/debian/$' || true)
  [ -n "$mirror" ] && [ -r "$keyring" ] || return 1
  mkdir -p apt/lists/partial apt/cache/archives/partial
  echo "deb [signed-by=$keyring] $mirror bullseye main" >apt/sources.list
  cat >apt/apt.conf <<CONF
Dir::Etc::SourceList "$out/apt/sources.list";
Dir::Etc::SourceParts "/dev/null";
Dir::State::Lists "$out/apt/lists";
Dir::State::status "/dev/null";
Dir::Cache "$out/apt/cache";
APT::Sandbox::User "$(id -un)";
#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
CONF
  local packages
  mapfile -t packages < <(sed -E 's/^[0-9a-f]+  ([^_]+)_([^_]+)_.*/\1=\2/' "$here/debian.sha256")
  apt-get -qq -c apt/apt.conf update && apt-get -qq -c apt/apt.conf download "${packages[@]}" || return 1
  rm -rf apt
}

mkdir -p "$out"
cd "$out"
if ! sha256sum --status -c "$here/debian.sha256" 2>/dev/null; then
  echo "Fetching Trace Compass from Debian." >&2
  download
  sha256sum --quiet -c "$here/debian.sha256"
  rm -rf plugins
fi

if [ ! -d plugins ] || [ "$here/Repack.java" -nt plugins ]; then
  rm -rf unpacked repacked plugins
  for package in *.deb; do dpkg-deb -x "$package" unpacked; done
  branding=unpacked/usr/share/eclipse-tracecompass/plugins/org.eclipse.tracecompass.rcp.branding
  "${JAVA_HOME:+$JAVA_HOME/bin/}jar" cfm "$branding.jar" "$branding/META-INF/MANIFEST.MF" -C "$branding" .
  "${JAVA_HOME:+$JAVA_HOME/bin/}java" "$here/Repack.java" unpacked/usr/share repacked
  mv repacked plugins
  rm -rf unpacked
fi

as_xml() { sed 's/&/\&amp;/g; s/</\&lt;/g; s/"/\&quot;/g' <<<"$1"; }
as_uri() { sed 's/%/%25/g; s/ /%20/g; s/#/%23/g' <<<"$1"; }

# Tycho reads one target file only, and that file must hold absolute paths.
cat >debian.target <<TARGET
<?xml version="1.0" encoding="UTF-8"?>
<target name="Trace Compass 6.2 from Debian">
  <locations>
    <location type="Target" uri="file:$(as_xml "$(as_uri "$here")")/platform.target"/>
    <location type="Directory" path="$(as_xml "$out")/plugins"/>
  </locations>
</target>
TARGET
