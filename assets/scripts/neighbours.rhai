// How crowded is it? This changes nothing.
let counts = [0, 0, 0, 0, 0, 0, 0, 0, 0];
ask_cells(|cell| counts[cell.neighbours] += 1);
for (count, neighbours) in counts {
    print(`${neighbours} neighbours: ${count} cells`);
}
