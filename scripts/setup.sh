#!/bin/sh
# Installs the native packages that are missing, on Debian or Ubuntu.
# Usage: setup.sh [PROGRAM...], where each PROGRAM is also, or only, a package's name.
set -eu

required='' optional=''
has() { command -v "$1" >/dev/null 2>&1; }
links() { pkg-config --exists "$1" 2>/dev/null; }
installed() { dpkg-query -W -f '${Status}' "$1" 2>/dev/null | grep -q 'ok installed'; }
# Without dpkg there is no telling, and "sudokulens doctor" will say.
packaged() { ! has dpkg-query || installed "$1"; }
offered() { apt-cache show "$1" 2>/dev/null | grep -q '^Version:'; }

# A library or program from elsewhere, such as conda-forge, will do as well.
has "${CXX:-c++}" || required="$required g++"
has pkg-config || required="$required pkg-config"
links opencv4 || required="$required libopencv-dev"
links tesseract || required="$required libtesseract-dev"
links lept || required="$required libleptonica-dev"
links vips || required="$required libvips-dev"
[ -f "${TESSDATA_PREFIX:-}/eng.traineddata" ] || packaged tesseract-ocr-eng || required="$required tesseract-ocr-eng"
has ps || optional="$optional procps" # for the tests
has pdftoppm || optional="$optional poppler-utils"
has qpdf || optional="$optional qpdf"
for program in "$@"; do
	has "$program" || installed "$program" || required="$required $(echo "$program" | tr '[:upper:]' '[:lower:]')"
done

# From libheif 1.16, its HEVC decoder is a package of its own.
add_heic_decoder() {
	decoder=libheif-plugin-libde265
	case "$optional" in *$decoder*) return ;; esac
	if ! packaged $decoder && offered $decoder; then optional="$optional $decoder"; fi
}

# cannot_install fails only if the build or the reading of pictures would.
cannot_install() {
	echo "Missing:$required$optional" >&2
	echo "$1" >&2
	[ -z "$required" ] || exit 1
	echo "Going on without them: PDF or HEIC files may be refused." >&2
	exit 0
}

if ! has "${GO:-go}"; then
	echo "Go is missing: install version $(awk '$1 == "go" { print $2 }' "$(dirname "$0")/../go.mod") or later." >&2
	exit 1
fi
add_heic_decoder
[ -n "$required$optional" ] || exit 0
has apt-get || cannot_install "This is not Debian or Ubuntu: docs/install.md lists what to install."

as_root=''
by_hand="As root, run: apt-get update && apt-get install --no-install-recommends$required$optional"
if [ "$(id -u)" -ne 0 ]; then
	has sudo || cannot_install "$by_hand"
	as_root=sudo
fi
echo "Installing with ${as_root:+sudo }apt-get:$required$optional"
# One broken source must not stop it: the others may have all that is needed.
$as_root apt-get update -qq || true
add_heic_decoder
# shellcheck disable=SC2086 # the lists are meant to split into words
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
	-o DPkg::Lock::Timeout=300 $required $optional || cannot_install "$by_hand"
