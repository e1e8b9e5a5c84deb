#!/usr/bin/env bash
# Retakes every picture in the manual from the real window. Usage: retake.sh PETRI
# It needs ImageMagick, rustc, and the packages that .ci/run installs.
set -euo pipefail
petri=$1
pictures=$(realpath "$(dirname "$0")")
source "$pictures/../../tests/display.sh"
cp -r "$pictures/../guides/files" .
cd files

# Starts a Petri that remembers nothing, with the given theme and files.
open_fresh() {
    if [ -n "${pid:-}" ]; then
        kill "$pid"
        wait "$pid" || true
    fi
    rm -rf "$XDG_DATA_HOME"
    mkdir -p "$XDG_DATA_HOME/petri"
    echo "{\"version\": 1, \"theme\": \"$1\"}" >"$XDG_DATA_HOME/petri/settings.json"
    start "${@:2}"
    activate 'Petri$'
    xdotool mousemove 0 0
}

# The pause lets the verdict arrive and the view come to rest.
take() {
    sleep 2
    import -window "$window" -strip "$pictures/$1.png"
}

# An opened pattern's name and story cover part of the canvas for up to 14 seconds.
outwait_story() {
    sleep 14
}

# Clicks at the given place in the window, and then moves the pointer out of the picture.
click() {
    xdotool mousemove --window "$window" "$1" "$2" sleep 0.3 click 1 sleep 0.3 mousemove 0 0
}

# Chooses dead edges on the Check page, confirms the commands, and waits for the programs to be built and tested.
run_programs() {
    sleep 2
    click 173 115
    click 1108 115
    sleep 10
}

# Petri shows the welcome card only if it is given no file.
open_fresh light
# The gun takes several seconds to get its verdict on a busy machine.
sleep 8
take first-screen
xdotool key ctrl+5
take learn
# These clicks open the first challenge, and solve it with a block.
click 160 260
for place in "735 412" "778 412" "735 455" "778 455"; do
    click $place
done
take challenge

open_fresh light simple.txt
outwait_story
take grid
xdotool key n
take explain

open_fresh light life.rs
run_programs
take check

open_fresh light download
run_programs
# This click chooses the second student.
click 200 256
take class

open_fresh dark gun.rle
outwait_story
xdotool key i
take objects

# The gun repeats every 30 generations, so that many frames make a loop.
open_fresh dark gun.rle
outwait_story
xdotool key bracketleft
xdotool key --repeat 300 --delay 10 space
sleep 2
for frame in $(seq -w 30); do
    import -window "$window" "frame-$frame.png"
    xdotool key space sleep 0.2
done
convert -delay 8 frame-*.png +dither +remap -fuzz 3% -layers Optimize "$pictures/petri.gif"
