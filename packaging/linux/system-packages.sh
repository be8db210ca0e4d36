#!/usr/bin/env bash
# On Debian or Ubuntu, installs whichever of Qt's libraries and the font are missing. Elsewhere it does nothing.
set -euo pipefail
cd "$(dirname "$0")/../.."
command -v apt-get >/dev/null || exit 0

missing=$(uv run --no-project python -c '
from fallgui.qt.app.libraries import ALWAYS, FOR_X11, missing_libraries
print(*missing_libraries(ALWAYS | FOR_X11).values())')
read -ra packages <<<"$missing"
[[ -e /usr/share/fonts/truetype/dejavu/DejaVuSans.ttf ]] || packages+=(fonts-dejavu-core)
((${#packages[@]})) || exit 0

apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
if ((EUID)); then
    echo "Qt needs these packages: ${packages[*]}"
    if ! sudo true; then
        echo "Have an administrator run: apt install ${packages[*]}" >&2
        exit 1
    fi
    apt=(sudo "${apt[@]}")
fi
# An unrelated source that is down must not stop the install.
"${apt[@]}" update || true
"${apt[@]}" install --yes --no-install-recommends "${packages[@]}"
