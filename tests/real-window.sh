#!/usr/bin/env bash
# Drives the real window, file dialog and clipboard under Xvfb. Usage: real-window.sh PETRI
set -euo pipefail
petri=$1
tests=$(realpath "$(dirname "$0")")
source "$tests/display.sh"
cp "$tests/../assets/examples/simple.txt" .
# The checks of pixels expect the light theme.
mkdir -p data/petri
echo '{"version": 1, "theme": "light"}' >data/petri/settings.json

# Prints the green level, from 0 to 255, of the pixel at X and Y in $window. This moves the pointer.
brightness() {
    local X Y SCREEN WINDOW
    eval "$(xdotool mousemove --window "$window" 0 0 getmouselocation --shell)"
    # The file ends with the screen's pixels, which are four bytes each.
    local from_end=$(((1440 * (900 - Y - $2) - X - $1) * 4))
    od -An -tu1 -N1 -j $(($(stat -c %s Xvfb_screen0) - from_end + 1)) Xvfb_screen0 | xargs
}
brightness_is() { [ "$(brightness "$1" "$2")" = "$3" ]; }
# Petri's own dialogs dim the menu bar, and a window that has not been drawn is black.
is_uncovered() { (($(brightness 1100 12) > 240)); }
# Only a question or the path box reaches this far to the left. The dialogs that show a wait are narrower.
is_asking() { ! is_uncovered && (($(brightness 420 165) > 240)); }

# Waits until Petri has the keyboard and a title that matches, and has been drawn with no dialog.
ready() {
    activate "$1"
    eventually is_uncovered
}

clipboard_is() { [ "$(xclip -o -selection clipboard)" = "$1" ]; }
put_on_clipboard() {
    printf %s "$1" | xclip -selection clipboard
    within 3 clipboard_is "$1" && not within 2 not clipboard_is "$1"
}
dialog_title='^(zenity|Zenity|File Selection|Select a file)$'
enter_path() {
    xdotool key ctrl+l ctrl+a type "$1"
    xdotool key ctrl+a ctrl+c
    within 3 clipboard_is "$1"
}
accept_path() {
    xdotool key Return
    within 3 not titled "$dialog_title"
}
# zenity ignores keys while it is starting or reading a folder, so each step is repeated until it has worked.
answer_dialog() {
    activate "$dialog_title"
    printf 'no path' | xclip -selection clipboard >/dev/null 2>&1
    eventually clipboard_is 'no path'
    eventually enter_path "$scratch/$1"
    eventually accept_path
}

holds() { [ "$("$petri" run "$1" --format grid | head -7 | xargs)" = "$2" ]; }
copy_holds() {
    xdotool key ctrl+c
    xclip -o -selection clipboard | holds - "$1"
}
# Usage: has_copies COUNT PATTERN. Succeeds if that many recovery copies have a header that matches.
has_copies() { [ "$(zcat -f data/petri/recovery/*.recovery | grep -ac "$2")" = "$1" ]; }
saved='"is_unsaved":false'
unsaved='"is_unsaved":true'

# Waits for Petri to end, and returns its exit status.
ended() {
    eventually not kill -0 "$pid"
    wait "$pid" 2>/dev/null
}
end_with() {
    kill "-$1" "$pid"
    ended || true
}
click() { xdotool mousemove --window "$window" "$1" "$2" click 1; }
# The grid's middle is that of the canvas below the tools, and its cells are 44 pixels wide.
click_cell() { click $((734 + ($1 - 4) * 44)) $((426 + ($2 - 2) * 44)); }

echo "open simple.txt, step, draw and save"
start
ready '^Glider gun - Petri$'
xdotool key ctrl+o
answer_dialog simple.txt
ready '^simple.txt - Petri$'
xdotool key space
click_cell 1 3
ready '^\*simple.txt - Petri$'
xdotool key ctrl+shift+s
answer_dialog "my colony"
eventually holds "my colony.txt" "5 9 --------- ----X---- ----X---- -X--X---- ---------"

echo "go back to the window while the file dialog is open, and then save in the dialog"
ready '^my colony.txt - Petri$'
xdotool key ctrl+shift+s
activate "$dialog_title"
activate '^my colony.txt - Petri$'
eventually not is_uncovered
xdotool key Escape
eventually is_uncovered
click_cell 0 0
ready '^\*my colony.txt - Petri$'
answer_dialog "late"
eventually holds "late.txt" "5 9 X-------- ----X---- ----X---- -X--X---- ---------"
ready '^late.txt - Petri$'
xdotool key ctrl+w
ready '^Untitled - Petri$'
xdotool key ctrl+o
answer_dialog "my colony.txt"

echo "draw, kill the program, and find the cells again"
ready '^my colony.txt - Petri$'
# The copy of the closed tab has to be gone, or it could be taken for the copy of this edit.
eventually has_copies 1 "$saved.*my colony.txt"
eventually has_copies 0 "$unsaved"
click_cell 8 0
eventually has_copies 1 "$unsaved"
end_with KILL
start
ready '^\*my colony.txt - Petri$'
eventually copy_holds "5 9 --------X ----X---- ----X---- -X--X---- ---------"
holds "my colony.txt" "5 9 --------- ----X---- ----X---- -X--X---- ---------"

echo "open a second tab, edit it, terminate the program at once, and find both tabs again"
# A copy that Petri was asked for above may still be on its way, and would take the clipboard back.
eventually put_on_clipboard $'#N Pair\n2o!'
xdotool key ctrl+shift+o
ready '^Pair - Petri$'
xdotool key ctrl+a Delete
eventually titled '^\*Pair - Petri$'
end_with TERM
start
ready '^\*Pair - Petri$'
xdotool key ctrl+Tab
ready '^\*my colony.txt - Petri$'

echo "save one tab, close it, and quit with the other kept"
xdotool key ctrl+s
eventually holds "my colony.txt" "5 9 --------X ----X---- ----X---- -X--X---- ---------"
ready '^my colony.txt - Petri$'
xdotool key ctrl+w
ready '^\*Pair - Petri$'
xdotool key ctrl+q
eventually is_asking
xdotool key Tab Tab Return
ended

echo "with a file dialog that fails, type the path"
mkdir broken
printf '#!/bin/sh\nexit 1\n' >broken/zenity
chmod +x broken/zenity
PATH=$scratch/broken:$PATH start
ready '^\*Pair - Petri$'
# The notice that no file was chosen has its button here.
button=(483 682)
bare_canvas=$(brightness "${button[@]}")
xdotool key ctrl+o
eventually not brightness_is "${button[@]}" "$bare_canvas"
eventually is_uncovered
click "${button[@]}"
eventually is_asking
xdotool type simple.txt
xdotool key Return
ready '^simple.txt - Petri$'

echo "edit and hang up, then edit and take the display away"
xdotool key ctrl+shift+r
eventually titled '^\*simple.txt - Petri$'
end_with HUP
has_copies 2 "$unsaved"
start "my colony.txt"
ready '^my colony.txt - Petri$'
xdotool key ctrl+shift+r
eventually titled '^\*my colony.txt - Petri$'
kill "${started[0]}"
ended || true
has_copies 3 "$unsaved"
echo "the real window works"
