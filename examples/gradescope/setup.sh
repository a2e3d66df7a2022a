#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the autograder's image. Its base images are Ubuntu
# and the package is built for Debian 12, so avrhil goes into a small Debian of its own.
set -euo pipefail
autograder=$(cd "$(dirname "$0")/.." && pwd)
debian=$autograder/debian
export DEBIAN_FRONTEND=noninteractive

apt-get update
apt-get install --yes --no-install-recommends debootstrap debian-archive-keyring
debootstrap --variant=minbase bookworm "$debian"

cp "$autograder/source/avrhil.deb" "$debian/tmp"
chroot "$debian" apt-get update
chroot "$debian" apt-get install --yes --no-install-recommends /tmp/avrhil.deb
chroot "$debian" apt-get clean
