use std::{env, fs};

fn neighbours(grid: &[Vec<char>], row: usize, column: usize) -> usize {
    let mut count = 0;
    for r in row.saturating_sub(1)..grid.len().min(row + 2) {
        for c in column.saturating_sub(1)..grid[r].len().min(column + 2) {
            if (r, c) != (row, column) && grid[r][c] == 'X' {
                count += 1;
            }
        }
    }
    count
}

fn main() {
    let text = fs::read_to_string(env::args().nth(1).unwrap()).unwrap();
    let rows: usize = text.lines().next().unwrap().parse().unwrap();
    let mut grid: Vec<Vec<char>> = text.lines().skip(2).take(rows).map(|line| line.chars().collect()).collect();
    for generation in 0..4 {
        println!("Generation {generation}");
        for line in &grid {
            println!("{}", line.iter().collect::<String>());
        }
        let old = grid.clone();
        for row in 0..rows {
            for column in 0..grid[row].len() {
                let count = neighbours(&old, row, column);
                let lives = count == 3 || (count == 2 && grid[row][column] == 'X');
                grid[row][column] = if lives { 'X' } else { '-' };
            }
        }
    }
}
