//! Memory that is more than memory.

/// A register of the chip.
#[derive(Clone, Copy)]
pub struct Register<T>(*mut T);

impl<T> Register<T> {
    /// # Safety
    ///
    /// `address` must be that of a register of this width, which is used to change nothing that Rust owns.
    pub const unsafe fn at(address: usize) -> Self {
        Self(address as *mut T)
    }

    pub fn read(self) -> T {
        // SAFETY: `at` was promised a register.
        unsafe { self.0.read_volatile() }
    }

    pub fn write(self, value: T) {
        // SAFETY: `at` was promised a register.
        unsafe { self.0.write_volatile(value) }
    }
}
