package dev.sandboxtestkit.engine.host;

import dev.sandboxtestkit.engine.resident.Resident;
import dev.sandboxtestkit.engine.support.DistantProcess;
import dev.sandboxtestkit.engine.support.Threads;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** A process in the decoy host. */
public final class RemoteProcess extends DistantProcess {

    private final Resident resident;
    private final int handle;
    private final InputStream output = new Output();
    private final OutputStream input = new BufferedOutputStream(new Input(), 64 * 1024);

    RemoteProcess(Resident resident, int handle) {
        this.resident = resident;
        this.handle = handle;
        Threads.start("exit", () -> {
            try {
                exited(resident.waitFor(handle));
            } finally {
                exited(-1);
            }
        });
    }

    /** Returns the end of what the process wrote, with its exit status if it has ended by itself. */
    public String lastOutput() throws IOException {
        return resident.lastOutput(handle);
    }

    @Override
    public OutputStream getOutputStream() {
        return input;
    }

    @Override
    public InputStream getInputStream() {
        return output;
    }

    @Override
    public void destroy() {
        signal(false);
    }

    @Override
    public Process destroyForcibly() {
        signal(true);
        return this;
    }

    private void signal(boolean kill) {
        try {
            resident.signal(handle, kill);
        } catch (IOException ended) {
            // The process went with its launch.
        }
    }

    private final class Output extends InputStream {

        private ByteBuffer pending = ByteBuffer.allocate(0);

        @Override
        public int read() throws IOException {
            return fill() ? Byte.toUnsignedInt(pending.get()) : -1;
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            if (length > 0 && !fill()) {
                return -1;
            }
            int count = Math.min(length, pending.remaining());
            pending.get(into, offset, count);
            return count;
        }

        private boolean fill() throws IOException {
            if (!pending.hasRemaining()) {
                pending = ByteBuffer.wrap(resident.read(handle));
            }
            return pending.hasRemaining();
        }
    }

    private final class Input extends OutputStream {

        @Override
        public void write(int b) throws IOException {
            resident.write(handle, new byte[] {(byte) b});
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            resident.write(handle, Arrays.copyOfRange(bytes, offset, offset + length));
        }

        @Override
        public void close() throws IOException {
            resident.closeInput(handle);
        }
    }
}
