//! Triangles for a polygon that is concave, has holes or crosses itself. The sweep is that of the `tess2-rust` crate.

use glam::{DVec2, DVec3};
use tess2_rust::{ElementType, TessellatorApi};

use crate::{AnyVector, Context, Error, Primitive};

/// Which parts of the plane are inside, by how many times the contours wind around them anticlockwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum WindingRule {
    /// An odd number of times, so that any contour inside another is a hole.
    #[default]
    Odd,
    /// Any number but 0. A hole has to run the other way.
    NonZero,
    /// More than 0: the union of the anticlockwise contours, less the clockwise ones.
    Positive,
    /// Less than 0.
    Negative,
    /// Two or more, either way: the intersection of two contours.
    AbsGeqTwo,
}

/// A polygon of any number of closed contours, which lie roughly in one plane.
///
/// ```
/// # use afterglow::*;
/// # let gl = Context::offscreen([3, 1], Config::default())?;
/// let frame = glu::Tessellator::new()
///     .contour([[-1, -1], [1, -1], [1, 1], [-1, 1]])
///     .contour([[-0.3, -0.3], [0.3, -0.3], [0.3, 0.3], [-0.3, 0.3]])
///     .tessellate()?;
/// assert_eq!(frame.triangles.len(), 8);
/// frame.draw(&gl);
/// assert_eq!(gl.screenshot()?, [255, 255, 255, 255, 0, 0, 0, 0, 255, 255, 255, 255]);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
#[doc(alias("gluNewTess", "gluTessBeginPolygon"))]
pub struct Tessellator {
    contours: Vec<Vec<DVec3>>,
    rule: WindingRule,
    normal: Option<DVec3>,
}

impl Tessellator {
    /// A polygon with no contours yet, under [`WindingRule::Odd`].
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a contour of points with two or three coordinates. Its last point is joined to its first.
    #[doc(alias("gluTessBeginContour", "gluTessVertex"))]
    pub fn contour<const N: usize>(mut self, points: impl IntoIterator<Item = impl AnyVector<N>>) -> Self {
        const { assert!(N == 2 || N == 3, "a point has two or three coordinates") };
        let in_space = |point: [f64; N]| DVec3::new(point[0], point[1], point.get(2).copied().unwrap_or(0.0));
        self.contours.push(points.into_iter().map(|point| in_space(point.doubles())).collect());
        self
    }

    /// Chooses which parts are inside.
    #[doc(alias = "gluTessProperty")]
    pub fn with_rule(self, rule: WindingRule) -> Self {
        Self { rule, ..self }
    }

    /// Says from which side windings are counted, and the triangles are anticlockwise. Otherwise that is the side from
    /// which the contours, taken together, run anticlockwise.
    #[doc(alias = "gluTessNormal")]
    pub fn with_normal(self, normal: impl AnyVector<3>) -> Self {
        Self { normal: DVec3::from(normal.doubles()).try_normalize(), ..self }
    }

    /// Cuts the inside into triangles.
    ///
    /// # Errors
    /// [`Error::Tessellation`], if a coordinate is not finite or is huge.
    #[doc(alias = "gluTessEndPolygon")]
    pub fn tessellate(&self) -> Result<Tessellation, Error> {
        let mut tessellation = Tessellation::default();
        let Some(plane) = self.plane()? else { return Ok(tessellation) };
        let sweep = self.sweep(plane, ElementType::Polygons)?;
        tessellation.normal = plane.normal.to_array();
        tessellation.triangles = sweep.elements().as_chunks().0.to_vec();
        (tessellation.vertices, tessellation.origins) = self.vertices(plane, &sweep);
        Ok(tessellation)
    }

    /// The boundary of the inside, as contours that do not cross. Outer ones are anticlockwise, and holes clockwise.
    ///
    /// # Errors
    /// As for [`tessellate`](Self::tessellate).
    pub fn outline(&self) -> Result<Vec<Vec<[f64; 3]>>, Error> {
        let Some(plane) = self.plane()? else { return Ok(Vec::new()) };
        let sweep = self.sweep(plane, ElementType::BoundaryContours)?;
        let (vertices, _) = self.vertices(plane, &sweep);
        let contour = |&[first, count]: &[u32; 2]| vertices[first as usize..][..count as usize].to_vec();
        Ok(sweep.elements().as_chunks().0.iter().map(contour).collect())
    }

    fn points(&self) -> impl Iterator<Item = DVec3> + Clone {
        self.contours.iter().flatten().copied()
    }

    /// Each edge, as the numbers of its two ends among all the points.
    fn edges(&self) -> Vec<[usize; 2]> {
        let mut edges = Vec::new();
        for contour in &self.contours {
            let first = edges.len();
            edges.extend((0..contour.len()).map(|point| [first + point, first + (point + 1) % contour.len()]));
        }
        edges
    }

    /// The plane that it lies in, unless all its points lie on a line.
    fn plane(&self) -> Result<Option<Plane>, Error> {
        const LARGEST: f64 = 1e15;
        if !self.points().all(|point| point.is_finite() && point.abs().max_element() < LARGEST) {
            return Err(Error::Tessellation(format!(
                "a coordinate is not a number between -{LARGEST:e} and {LARGEST:e}"
            )));
        }
        let Some(origin) = self.points().next() else { return Ok(None) };
        if let Some(normal) = self.normal {
            return Ok(Some(Plane::new(origin, normal)));
        }
        // The area cannot give the normal, since that of a figure of eight is 0. A large triangle of its points does.
        let offsets = Vec::from_iter(self.points().map(|point| point - origin));
        let farthest = longest(offsets.iter().copied());
        let normal = longest(offsets.iter().map(|offset| farthest.cross(*offset)));
        let area: DVec3 = self.edges().into_iter().map(|[from, to]| offsets[from].cross(offsets[to])).sum();
        Ok(normal.try_normalize().map(|normal| Plane::new(origin, normal * area.dot(normal).signum())))
    }

    fn sweep(&self, plane: Plane, elements: ElementType) -> Result<TessellatorApi, Error> {
        let mut sweep = TessellatorApi::new();
        for contour in self.contours.iter().filter(|contour| !contour.is_empty()) {
            let flat = Vec::from_iter(contour.iter().map(|&point| plane.flatten(point).to_array()));
            sweep.add_contour(2, flat.as_flattened());
        }
        let rule = match self.rule {
            WindingRule::Odd => tess2_rust::WindingRule::Odd,
            WindingRule::NonZero => tess2_rust::WindingRule::NonZero,
            WindingRule::Positive => tess2_rust::WindingRule::Positive,
            WindingRule::Negative => tess2_rust::WindingRule::Negative,
            WindingRule::AbsGeqTwo => tess2_rust::WindingRule::AbsGeqTwo,
        };
        if !sweep.tessellate(rule, elements, 3, 2, Some([0.0, 0.0, 1.0])) {
            return Err(Error::Tessellation(format!("the sweep failed: {:?}", sweep.status())));
        }
        Ok(sweep)
    }

    /// The place in space of each vertex that the sweep has made, and where it comes from.
    fn vertices(&self, plane: Plane, sweep: &TessellatorApi) -> (Vec<[f64; 3]>, Vec<Origin>) {
        let points = Vec::from_iter(self.points());
        let flat = Vec::from_iter(points.iter().map(|&point| plane.flatten(point)));
        let edges = self.edges();
        let origin_of = |(vertex, &index): (&[f64; 2], &u32)| match index as usize {
            given if given < points.len() => Origin { edge: [given; 2], along: 0.0 },
            _ => Origin::of_crossing(DVec2::from(*vertex), &flat, &edges),
        };
        let origins = Vec::from_iter(sweep.vertices().as_chunks().0.iter().zip(sweep.vertex_indices()).map(origin_of));
        let place = |&Origin { edge: [from, to], along }: &Origin| points[from].lerp(points[to], along).to_array();
        (origins.iter().map(place).collect(), origins)
    }
}

fn longest(vectors: impl Iterator<Item = DVec3>) -> DVec3 {
    vectors.max_by(|a, b| a.length_squared().total_cmp(&b.length_squared())).unwrap_or_default()
}

#[derive(Clone, Copy)]
struct Plane {
    origin: DVec3,
    normal: DVec3,
    right: DVec3,
}

impl Plane {
    fn new(origin: DVec3, normal: DVec3) -> Self {
        Self { origin, normal, right: normal.any_orthonormal_vector() }
    }

    /// Where `point` lies in it, as seen from the side of its normal.
    fn flatten(self, point: DVec3) -> DVec2 {
        let offset = point - self.origin;
        DVec2::new(offset.dot(self.right), offset.dot(self.normal.cross(self.right)))
    }
}

/// Where a vertex lies among the contours' points: so far `along` the way from one of them to another.
#[derive(Clone, Copy, Debug)]
struct Origin {
    edge: [usize; 2],
    along: f64,
}

impl Origin {
    /// That of a vertex where edges cross, on the nearest of them.
    fn of_crossing(vertex: DVec2, points: &[DVec2], edges: &[[usize; 2]]) -> Self {
        let nearest_on = |&edge: &[usize; 2]| {
            let [from, to] = edge.map(|end| points[end]);
            let along =
                ((vertex - from).dot(to - from) / from.distance_squared(to).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
            (from.lerp(to, along).distance_squared(vertex), Self { edge, along })
        };
        let nearest = edges.iter().map(nearest_on).min_by(|a, b| a.0.total_cmp(&b.0));
        nearest.expect("edges cross only if there are some").1
    }
}

/// The triangles of a polygon.
#[derive(Clone, Debug, Default)]
pub struct Tessellation {
    /// The points of the contours that are used, and the places where edges cross.
    pub vertices: Vec<[f64; 3]>,
    /// Three indices of `vertices` for each triangle, anticlockwise as seen from the side of the normal.
    pub triangles: Vec<[u32; 3]>,
    /// The polygon's normal, of unit length.
    pub normal: [f64; 3],
    origins: Vec<Origin>,
}

impl Tessellation {
    /// Draws the triangles, with the polygon's normal and the other attributes' current values.
    pub fn draw(&self, gl: &Context) {
        gl.begin(Primitive::Triangles);
        gl.normal_v(self.normal);
        self.triangles.as_flattened().iter().for_each(|&vertex| gl.vertex_v(self.vertices[vertex as usize]));
        gl.end();
    }

    /// An attribute such as a colour for each of the vertices, given its `values` at the contours' points in turn. Where
    /// edges cross, it is blended along one of them, which is the work of GLU's combine callback.
    ///
    /// # Panics
    /// If there are fewer values than points.
    pub fn interpolate<const N: usize>(&self, values: &[[f32; N]]) -> Vec<[f32; N]> {
        let blend = |&Origin { edge: [from, to], along }: &Origin| {
            std::array::from_fn(|index| values[from][index] + along as f32 * (values[to][index] - values[from][index]))
        };
        self.origins.iter().map(blend).collect()
    }
}
