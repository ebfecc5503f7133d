//! The network in floating point, and its gradient steps.

use windfall_bot::evaluation::{HIDDEN, INPUTS, Network, WEIGHT_SCALE, Weights};
use windfall_core::random::Random;

type Row = [f32; HIDDEN];

const SCALE: f32 = WEIGHT_SCALE as f32;
const MAX_WEIGHT: f32 = i8::MAX as f32 / SCALE;

pub struct Learner {
    weights: Vec<Row>,
    /// The running mean square of each unit's gradient, which normalizes its step size.
    gradient_variance: Row,
    /// What the players use: `weights` as it was at the last [`Self::quantize`].
    pub quantized: Box<Weights>,
}

impl Learner {
    pub fn random(random: &mut Random) -> Self {
        let mut noise = || (random.below(2001) as f32 - 1000.0) / 1000.0;
        let mut weights: Vec<Row> =
            (0..INPUTS).map(|_| std::array::from_fn(|_| 0.01 + 0.08 * noise())).collect();
        weights.push(std::array::from_fn(|unit| if unit % 2 == 0 { 0.4 } else { -0.4 }));
        Self::new(weights)
    }

    pub fn resume(Network(weights): Network) -> Self {
        Self::new(weights.iter().map(|row| row.map(|byte| f32::from(byte as i8) / SCALE)).collect())
    }

    fn new(weights: Vec<Row>) -> Self {
        let quantized = Box::new([[0; HIDDEN]; INPUTS + 1]);
        let mut learner = Self { weights, gradient_variance: [1.0; HIDDEN], quantized };
        learner.quantize();
        learner
    }

    pub fn quantize(&mut self) {
        for (weights, byte) in
            self.weights.as_flattened_mut().iter_mut().zip(self.quantized.as_flattened_mut())
        {
            *weights = weights.clamp(-MAX_WEIGHT, MAX_WEIGHT);
            *byte = (*weights * SCALE + 0.5f32.copysign(*weights)) as i8 as u8;
        }
    }

    /// Moves the value of `inputs` towards `target`, in rows, and returns the error.
    pub fn learn(&mut self, inputs: &[u32], target: f32, rate: f32) -> f32 {
        let mut sums = [0.0; HIDDEN];
        for &input in inputs {
            sums.iter_mut().zip(&self.weights[input as usize]).for_each(|(sum, one)| *sum += one);
        }
        let outputs = &mut self.weights[INPUTS];
        let value: f32 = sums.iter().zip(&*outputs).map(|(sum, out)| sum.max(0.0) * out).sum();
        let error = target - value;
        let mut steps = [0.0; HIDDEN];
        for unit in 0..HIDDEN {
            let gradient = if sums[unit] > 0.0 { error * outputs[unit] } else { 0.0 };
            self.gradient_variance[unit] +=
                (gradient * gradient + 0.01 - self.gradient_variance[unit]) * 1e-4;
            steps[unit] = rate * gradient / self.gradient_variance[unit].sqrt();
            outputs[unit] += 0.02 * rate * error * sums[unit].max(0.0);
        }
        for &input in inputs {
            self.weights[input as usize]
                .iter_mut()
                .zip(&steps)
                .for_each(|(one, step)| *one += step);
        }
        error
    }
}
