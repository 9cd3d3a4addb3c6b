#!/bin/sh
# Starts this system's command. Asked for this file, Windows starts vouchsafe.exe beside it instead.

system=$(uname -sm)
case $system in
  "Darwin arm64") folder=darwin-arm64 ;;
  "Darwin x86_64") folder=darwin-x64 ;;
  "Linux aarch64") folder=linux-arm64 ;;
  "Linux x86_64") folder=linux-x64 ;;
  MINGW* | MSYS* | CYGWIN*) exec "$0.exe" "$@" ;;
  *) folder=none ;;
esac

case $0 in
  */*) program=${0%/*}/$folder/vouchsafe ;;
  *) program=./$folder/vouchsafe ;;
esac
if [ ! -f "$program" ]; then
  echo "This package has no Vouchsafe for $system. Build it from the source." >&2
  exit 1
fi
# Claude Desktop unpacks a bundle without its files' modes.
[ -x "$program" ] || chmod u+x "$program"
exec "$program" "$@"
