//! Links a program that has code for devices.
//!
//! Only the linker knows which members of archives a program needs. So it links once to gather their device code. That is
//! compiled into an image for each device, and a second link adds the object that holds the images.

use std::path::Path;

use frontend::offload::{self, CODE_SECTION, Device, Kind};
use frontend::{Reported, Status, output};
use object::{Object, ObjectSection};
use options::table::offload::Side;

use crate::job::Job;
use crate::toolchain::{self, Toolchain, cuda};
use crate::{Driver, Result};

/// An object that `-r` makes only passes the code on.
pub fn adds_images(driver: &Driver) -> bool {
    !driver.devices.is_empty() && driver.options.offload.side == Side::Both && !driver.options.link.relocatable
}

/// The GPU whose code alone is asked for.
pub fn only_gpu(driver: &Driver) -> Option<&Device> {
    driver.devices.first().filter(|it| driver.options.offload.side == Side::Device && it.kind == Kind::NvidiaGpu)
}

pub struct Linker<'a> {
    pub driver: &'a Driver,
    /// The start of the names of its files.
    pub stem: String,
    pub run: &'a dyn Fn(&Job, &str) -> Result<()>,
}

impl Linker<'_> {
    /// `job` gives the command that writes a file, with one more object if there is one.
    pub fn link(&self, output: &str, job: impl Fn(&str, Option<&str>) -> Result<Job>) -> Result<Status> {
        let toolchain = toolchain::for_target(self.driver);
        let gathered = format!("{}.host", self.stem);
        let mut first = job(&gathered, None)?;
        // The second link checks that. It makes the linker read all of LLVM, which libomptarget needs.
        first.arguments.push("--allow-shlib-undefined");
        (self.run)(&first, "linker")?;
        let code = device_code(&gathered)?;
        let mut images = Vec::new();
        for device in &self.driver.devices {
            let Ok(image) = self.image(&code, device, &*toolchain)? else { return Ok(Status::Failure) };
            images.push(image);
        }
        let Ok(object) = offload::registration(images, &self.driver.target.triple, &self.driver.options) else {
            return Ok(Status::Failure);
        };
        let registration = format!("{}.images.o", self.stem);
        output::write(&registration, &object)?;
        (self.run)(&job(output, Some(&registration))?, "linker").map(|()| Status::Success)
    }

    fn image(
        &self,
        code: &[u8],
        device: &Device,
        toolchain: &dyn Toolchain,
    ) -> Result<std::result::Result<Vec<u8>, Reported>> {
        let file = |suffix: &str| format!("{}.{}.{suffix}", self.stem, device.name());
        let is_gpu = device.kind == Kind::NvidiaGpu;
        let (compiled, image) = if is_gpu { (file("ptx"), file("cubin")) } else { (file("o"), file("so")) };
        let libdevice = if is_gpu { cuda::libdevice_to_link(self.driver)? } else { None };
        let (job, role) = match is_gpu {
            true => (cuda::assembler(self.driver, device, &compiled, &image)?, "assembler"),
            false => (toolchain.link_image(&compiled, &image)?, "linker"),
        };
        match offload::compile_program(code, device, libdevice, &self.driver.options) {
            Ok(bytes) => output::write(&compiled, &bytes)?,
            Err(reported) => return Ok(Err(reported)),
        }
        (self.run)(&job, role)?;
        read(&image).map(Ok)
    }
}

fn read(path: &str) -> Result<Vec<u8>> {
    std::fs::read(Path::new(path)).map_err(|error| format!("cannot read '{path}': {}", output::reason(&error)))
}

fn device_code(program: &str) -> Result<Vec<u8>> {
    let contents = read(program)?;
    let damaged = |error: object::Error| format!("cannot read '{program}': {error}");
    let file = object::File::parse(&*contents).map_err(damaged)?;
    file.section_by_name(CODE_SECTION)
        .map_or(Ok(Vec::new()), |section| section.data().map(<[u8]>::to_vec).map_err(damaged))
}
