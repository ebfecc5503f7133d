#!/usr/bin/env bash
# Packs what `make release` has built: an archive for this platform, and the npm package.
set -euo pipefail
cd "$(dirname "$0")/.."

name=windfall-$(node -p 'require("./package.json").version')-$(uname -s | tr '[:upper:]' '[:lower:]')-$(uname -m)
rm -rf release
mkdir -p "release/$name"
cp -R target/release/windfall-{server,bot} README.md LICENSE docs deploy "release/$name"
cp -R dist "release/$name/dist"
tar -C release -czf "release/$name.tar.gz" "$name"
rm -r "release/$name"
npm pack --ignore-scripts --silent --pack-destination release
echo "$name.tar.gz"
