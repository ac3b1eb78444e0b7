//! Gradient descent, for any model: Adam, at a rate that falls to nothing.

use gridlet_core::random::{self, XorShiftRng};

const BATCH: usize = 256;

pub trait Model {
    type Sample;

    fn parameters(&mut self) -> &mut [f32];

    /// Adds the gradient of `batch` by the parameters, and returns the sum of its losses.
    fn learn(
        &mut self,
        batch: &[&Self::Sample],
        rng: &mut XorShiftRng,
        gradient: &mut [f32],
    ) -> f32;
}

pub struct Descent {
    pub epochs: usize,
    pub rate: f32,
    /// Holds back the parameters that few samples speak for.
    pub caution: f32,
    /// Draws all of them towards 0.
    pub decay: f32,
}

impl Descent {
    /// Fits `model` to all but the last twentieth of `samples`, and reports its loss on those.
    pub fn fit<M: Model>(&self, model: &mut M, samples: &[M::Sample]) {
        let mut training: Vec<_> = samples.iter().collect();
        let held_out = training.split_off(samples.len() - samples.len() / 20);
        let (count, rng) = (model.parameters().len(), &mut random::seeded(0));
        let report = |model: &mut M, when: &str| {
            let (rng, ignored) = (&mut random::seeded(0), &mut vec![0.0; count]);
            let loss: f32 = held_out.chunks(BATCH).map(|it| model.learn(it, rng, ignored)).sum();
            eprintln!("  loss on held-out samples {when}: {:.4}", loss / held_out.len() as f32);
        };
        report(model, "before");
        let (mut means, mut squares) = (vec![0.0; count], vec![0.0; count]);
        let (steps, mut step) = ((self.epochs * training.len().div_ceil(BATCH)) as f32, 0.0);
        for _ in 0..self.epochs {
            random::shuffle(rng, &mut training);
            for batch in training.chunks(BATCH) {
                // Not 0, or the moments would sink to subnormal numbers, which are slow.
                let mut gradient = vec![1e-12; count];
                model.learn(batch, rng, &mut gradient);
                step += 1.0;
                let rate = self.rate * f32::min(step / 100.0, 1.0 - step / steps);
                let moments = means.iter_mut().zip(&mut squares).zip(gradient);
                for (parameter, ((mean, square), slope)) in
                    model.parameters().iter_mut().zip(moments)
                {
                    *mean += 0.1 * (slope - *mean);
                    *square += 0.005 * (slope * slope - *square);
                    let pull = *mean / (f32::sqrt(*square) + self.caution);
                    *parameter -= rate * (pull + self.decay * *parameter);
                }
            }
        }
        report(model, "after");
    }
}
