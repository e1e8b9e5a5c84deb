use crate::life::WidePoint;

/// Returns the top-left cell of a root node of `level`. The format places the root so that its south-east child starts
/// at (0, 1).
pub fn root_corner(level: u8) -> WidePoint {
    WidePoint::new(0, 1) - WidePoint::of_quadrant(3, level)
}
