#!/usr/bin/env bash
# Drives the real window, file dialog and clipboard under Xvfb. Usage: real-window.sh PETRI
set -euo pipefail
petri=$1
tests=$(realpath "$(dirname "$0")")
source "$tests/display.sh"
cp "$tests/../assets/examples/simple.txt" .

dialog_title='^(zenity|Zenity|File Selection|Select a file)$'
answer_dialog() {
    activate "$dialog_title"
    xdotool key ctrl+l ctrl+a
    xdotool type --delay 30 "$scratch/$1"
    sleep 0.7
    xdotool key Return
}
holds() { [ "$("$petri" run "$1" --format grid | head -7 | xargs)" = "$2" ]; }
clipboard_holds() {
    xdotool key ctrl+c
    sleep 0.3
    xclip -o -selection clipboard | holds - "$1"
}
end_with() {
    kill "-$1" "$pid"
    wait "$pid" 2>/dev/null || true
}
# The canvas's middle is the grid's, and its cells are 44 pixels wide.
click_cell() { xdotool mousemove --window "$window" $((624 + ($1 - 4) * 44)) $((405 + ($2 - 2) * 44)) sleep 0.2 click 1; }

echo "open simple.txt, step, draw and save"
start
activate '^Glider gun - Petri$'
xdotool key ctrl+o
answer_dialog simple.txt
activate '^simple.txt - Petri$'
xdotool key space
click_cell 1 3
activate '^\*simple.txt - Petri$'
xdotool key ctrl+shift+s
answer_dialog "my colony"
eventually holds "my colony.txt" "5 9 --------- ----X---- ----X---- -X--X---- ---------"

echo "go back to the window while the file dialog is open, and then save in the dialog"
activate '^my colony.txt - Petri$'
xdotool key ctrl+shift+s
activate "$dialog_title"
activate '^my colony.txt - Petri$'
xdotool key Escape sleep 0.5
click_cell 0 0
activate '^\*my colony.txt - Petri$'
answer_dialog "late"
eventually holds "late.txt" "5 9 X-------- ----X---- ----X---- -X--X---- ---------"
activate '^late.txt - Petri$'
xdotool key ctrl+w sleep 1 key ctrl+o
answer_dialog "my colony.txt"

echo "draw, kill the program, and find the cells again"
activate '^my colony.txt - Petri$'
click_cell 8 0
sleep 5
end_with KILL
start
activate '^\*my colony.txt - Petri$'
eventually clipboard_holds "5 9 --------X ----X---- ----X---- -X--X---- ---------"
holds "my colony.txt" "5 9 --------- ----X---- ----X---- -X--X---- ---------"

echo "open a second tab, edit it, terminate the program at once, and find both tabs again"
printf '#N Pair\n2o!' | xclip -selection clipboard >/dev/null 2>&1
xdotool key ctrl+shift+o
activate '^Pair - Petri$'
xdotool key ctrl+a Delete
PAUSE=0.01 eventually titled '^\*Pair - Petri$'
end_with TERM
start
activate '^\*Pair - Petri$'
xdotool key ctrl+Tab
activate '^\*my colony.txt - Petri$'

echo "save one tab, close it, and quit with the other kept"
xdotool key ctrl+s
eventually holds "my colony.txt" "5 9 --------X ----X---- ----X---- -X--X---- ---------"
activate '^my colony.txt - Petri$'
xdotool key ctrl+w
activate '^\*Pair - Petri$'
xdotool key ctrl+q sleep 1 key Tab sleep 0.3 key Tab sleep 0.3 key Return
wait "$pid"

echo "with a file dialog that fails, type the path"
mkdir broken
printf '#!/bin/sh\nexit 1\n' >broken/zenity
chmod +x broken/zenity
PATH=$scratch/broken:$PATH start
activate '^\*Pair - Petri$'
xdotool key ctrl+o sleep 1.5
# The notice that no file was chosen has its button here.
xdotool mousemove --window "$window" 511 659 sleep 0.2 click 1 sleep 1 type --delay 30 simple.txt
xdotool key Return
activate '^simple.txt - Petri$'

echo "edit and hang up, then edit and take the display away"
unsaved_copies() { zcat -f data/petri/recovery/*.recovery | grep -ac '"is_unsaved":true'; }
xdotool key ctrl+shift+r
PAUSE=0.01 eventually titled '^\*simple.txt - Petri$'
end_with HUP
[ "$(unsaved_copies)" = 2 ]
start "my colony.txt"
activate '^my colony.txt - Petri$'
xdotool key ctrl+shift+r
PAUSE=0.01 eventually titled '^\*my colony.txt - Petri$'
kill "${started[0]}"
wait "$pid" || true
[ "$(unsaved_copies)" = 3 ]
echo "the real window works"
