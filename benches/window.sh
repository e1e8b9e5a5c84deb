#!/usr/bin/env bash
# Measures the real window under Xvfb, with Mesa's software rendering. Usage: window.sh PETRI
# With SCREENSHOTS naming a folder, it leaves a picture there of each soup being measured.
set -euo pipefail
petri=$1
source "$(dirname "$0")/../tests/display.sh"
stop() { kill "$pid"; wait "$pid" 2>/dev/null || true; rm -rf data; }
median() { sort -n | awk '{ all[NR] = $1 } END { print all[int((NR + 1) / 2)] }'; }

# The window is shown only once its first frame has been drawn, and is titled once its file is open.
time_to_title() {
    local began=$(date +%s%N)
    start "${@:2}"
    PAUSE=0.005 eventually titled "$1"
    echo $((($(date +%s%N) - began) / 1000000))
    stop
}
echo "first frame: $(for _ in 1 2 3 4 5; do time_to_title 'Petri$'; done | median) ms"
metapixel=$(find "${GOLLY_PATTERNS:-/usr/share/golly/Patterns}" -name metapixel-p216-gun.mc.gz)
echo "metapixel gun open: $(for _ in 1 2 3 4 5; do time_to_title metapixel "$metapixel"; done | median) ms"

ticks() { awk '{ print $14 + $15 }' "/proc/$pid/stat"; }
start
activate 'Petri$'
sleep 5
before=$(ticks)
sleep 10
echo "paused: $((($(ticks) - before) * 1000 / $(getconf CLK_TCK))) ms of CPU in 10 s"
stop

# Drags to and fro with a mouse button, for about five seconds.
drag() {
    local moves=()
    for step in $(seq 600); do
        moves+=(mousemove --window "$window" $((500 + step % 200)) $((300 + step % 150)) sleep 0.008)
    done
    xdotool mousemove --window "$window" 500 300 mousedown "$1" "${moves[@]}" mouseup "$1"
}
# Software rendering sets a ceiling, which the paused torus shows.
for setting in "paused :T4096,4096" "running :T4096,4096" "running"; do
    read -r state suffix <<<"$setting"
    printf 'x = 0, y = 0, rule = B3/S23:T4096,4096\n!' >soup.rle
    # Mesa writes out its frame rate twice a second.
    GALLIUM_HUD=fps GALLIUM_HUD_VISIBLE=false GALLIUM_HUD_DUMP_DIR=$scratch start soup.rle
    activate '^soup.rle'
    xdotool key ctrl+shift+r
    activate '^\*soup.rle'
    [ -n "$suffix" ] || xdotool key ctrl+shift+p sleep 0.3 type unlimited
    [ -n "$suffix" ] || xdotool key Return sleep 0.5
    [ "$state" = paused ] || xdotool key --repeat 20 plus key Return
    drag 1
    drag 3
    [ -z "${SCREENSHOTS:-}" ] || import -window "$window" "$SCREENSHOTS/soup${suffix:+-torus}.png"
    stop
    echo "drawing and panning, 4096² soup${suffix:+ on a torus}, $state: $(tail -n 18 fps | median) frames a second"
done
