# Sourced by scripts that drive the real window: a private X display, and hands for it.
# Takes the program in $petri. Needs Xvfb, openbox and xdotool.

petri=$(realpath "$petri")
scratch=$(mktemp -d)
started=()
trap 'kill "${started[@]}" ${pid:-} 2>/dev/null || true; wait; rm -rf "$scratch"' EXIT

# Usage: within SECONDS COMMAND... Tries the command until it succeeds, and fails if the time runs out first.
within() {
    local deadline=$((SECONDS + $1))
    until "${@:2}" >/dev/null 2>&1; do
        ((SECONDS < deadline)) || return 1
        sleep 0.02
    done
}

# Tries a command until it succeeds. After a minute, the script fails.
eventually() {
    within 60 "$@" || { echo "never happened: $*" >&2; exit 1; }
}

not() { ! "$@"; }

# The screen's pixels are kept in a file, where a script can read them. Without -noreset, the server restarts when its
# first client leaves, and may drop the window manager as that connects.
Xvfb -displayfd 3 -screen 0 1440x900x24 -fbdir "$scratch" -nocursor -noreset -nolisten tcp 3>"$scratch/display" 2>/dev/null &
started+=($!)
eventually test -s "$scratch/display"
# With no session bus there is no portal, so the file dialog is zenity's.
export DISPLAY=:$(<"$scratch/display") XDG_DATA_HOME=$scratch/data DBUS_SESSION_BUS_ADDRESS=unix:path=$scratch/no-bus
unset WAYLAND_DISPLAY
openbox >/dev/null 2>&1 &
started+=($!)
eventually xdotool get_desktop
cd "$scratch"

titled() { xdotool search --onlyvisible --name "$1"; }

take_keyboard() {
    window=$(titled "$1" | tail -1)
    [ -n "$window" ] && xdotool windowactivate "$window" && [ "$(xdotool getwindowfocus)" = "$window" ]
}

# Waits until a window whose title matches has the keyboard, and puts its id in $window.
activate() { eventually take_keyboard "$1"; }

start() {
    # Whatever runs the tests may be ignoring SIGHUP.
    env --default-signal=HUP "$petri" "$@" &
    pid=$!
}
