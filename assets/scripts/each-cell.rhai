// Code that uses `cell` runs once
// for each live cell.
if cell.neighbours in 2..=3 {
    print(`${cell} lives on`);
} else {
    print(`${cell} dies next`);
}
