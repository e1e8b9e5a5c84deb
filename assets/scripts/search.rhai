// Tries 200 soups of 5 by 5 cells, and keeps the one that grows most.
fn sow(number) {
    clear();
    seed(number);
    let area = grid() ?? #{ width: 5, height: 5 };
    for y in 0..5 {
        for x in 0..5 {
            set_cell((area.width - 5) / 2 + x, (area.height - 5) / 2 + y, random() < 0.5);
        }
    }
}

let first = random(0, 1000000);
let best = first;
let most = 0;
for number in first..first + 200 {
    sow(number);
    step(1000);
    if population() > most {
        most = population();
        best = number;
        print(`soup ${number} grows to ${most} cells`);
    }
}
sow(best);
