"""A private PulseAudio server whose output is recorded: what a listener would hear, and when."""

import os
import subprocess
import tempfile
import threading
import time
from pathlib import Path

import numpy as np

from tests.support.program import eventually, needs

RATE, BLOCK_SECONDS, LOUD = 48000, 0.005, 100
_BLOCK_BYTES = round(RATE * BLOCK_SECONDS) * 4
needs_ear = needs("pulseaudio", "pactl", "parec", "espeak-ng", "pgrep")


class Ear:
    def __enter__(self):
        self._folder = tempfile.TemporaryDirectory(prefix="ear-")
        home = self._folder.name
        self._socket = Path(home, "pulse.sock")
        self.env = {
            "PULSE_SERVER": f"unix:{self._socket}",
            "PULSE_SINK": "ear",
            "XDG_RUNTIME_DIR": home,
        }
        self._private = {
            "env": os.environ | self.env | {"HOME": home, "XDG_CONFIG_HOME": home},
            "stderr": subprocess.DEVNULL,
        }
        self._blocks, self._mark, self._last_loud = [], 0.0, 0.0
        self.start_server()
        return self

    def __exit__(self, *_):
        self.stop_server()
        self._folder.cleanup()

    def start_server(self):
        server = ["pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no"]
        server += ["-L", f"module-native-protocol-unix socket={self._socket} auth-anonymous=1"]
        self.server = subprocess.Popen(server, **self._private)
        assert eventually(lambda: self._control("info")), "pulseaudio did not start"
        self.plug_in()

    def stop_server(self):
        self.server.kill()
        self.server.wait()
        self._stop_recording()
        self._socket.unlink(missing_ok=True)

    def plug_in(self):
        """Give the server its only sink, as a headset does."""
        sink = f"sink_name=ear rate={RATE} channels=2 norewinds=1"
        assert self._control("load-module", "module-null-sink", sink)
        record = ["parec", "-d", "ear.monitor", "--raw", "--format=s16le", f"--rate={RATE}"]
        record += ["--channels=2", "--latency-msec=5"]
        self.mark()
        self._recorder = subprocess.Popen(record, stdout=subprocess.PIPE, **self._private)
        self._thread = threading.Thread(target=self._record, daemon=True)
        self._thread.start()
        assert eventually(lambda: len(self._blocks) > self._first + 10), "parec recorded nothing"

    def unplug(self):
        assert self._control("unload-module", "module-null-sink")
        self._stop_recording()

    def _control(self, *command):
        done = subprocess.run(["pactl", *command], stdout=subprocess.DEVNULL, **self._private)
        return done.returncode == 0

    def _stop_recording(self):
        self._recorder.kill()
        self._recorder.wait()
        self._thread.join()
        self._recorder.stdout.close()

    def mark(self):
        """Start a new measurement."""
        self._mark, self._first = time.monotonic(), len(self._blocks)

    def wait_for_sound(self, seconds=60):
        return eventually(lambda: self._last_loud > self._mark, seconds)

    def wait_for_silence(self, quiet=0.7):
        since = lambda: self._blocks[-1][0] - max(self._last_loud, self._mark)  # noqa: E731
        assert eventually(lambda: since() >= quiet, 120), "the sound never ended"

    def listen(self, action=lambda: None, quiet=0.7):
        """Do something, and return the stereo samples from the first sound to the last."""
        self.mark()
        action()
        assert self.wait_for_sound(), "nothing was heard"
        self.wait_for_silence(quiet)
        return self.samples()

    def samples(self):
        blocks = self._blocks[self._first :]
        loud = [index for index, (_, is_loud, _) in enumerate(blocks) if is_loud]
        kept = [samples for *_, samples in blocks[loud[0] : loud[-1] + 1]] if loud else [[]]
        return np.concatenate(kept).reshape(-1, 2).astype(float)

    def first_sound(self):
        return next(at for at, loud, _ in self._blocks[self._first :] if loud) - self._mark

    def last_sound(self):
        return max(self._last_loud - self._mark, 0)

    def _record(self):
        while len(data := self._recorder.stdout.read(_BLOCK_BYTES)) == _BLOCK_BYTES:
            now, samples = time.monotonic(), np.frombuffer(data, np.int16)
            loud = samples.max() > LOUD or samples.min() < -LOUD
            self._blocks.append((now, loud, samples))
            self._last_loud = now if loud else self._last_loud


def seconds(samples):
    return len(samples) / RATE


def loudness(samples):
    """Left and right."""
    return np.sqrt((samples**2).mean(axis=0))


def pitch(samples):
    """The strongest frequency, in hertz."""
    return np.abs(np.fft.rfft(samples[:, 0])).argmax() / seconds(samples)


def is_a_tone(samples):
    power = np.abs(np.fft.rfft(samples[:, 0])) ** 2
    near = np.abs(np.arange(len(power)) - power.argmax()) < 30 * seconds(samples)
    return power[near].sum() > 0.9 * power.sum()
