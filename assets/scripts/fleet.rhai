// Gliders in formation. Try any name from the Library.
let area = selection() ?? grid() ?? #{ left: -32, top: -24, width: 64, height: 48 };
clear();
for row in 0..area.height / 8 {
    for column in 0..area.width / 8 {
        place("Glider", area.left + column * 8, area.top + row * 8);
    }
}
print(`${population() / 5} gliders`);
