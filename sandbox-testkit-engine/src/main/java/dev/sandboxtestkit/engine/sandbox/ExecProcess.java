package dev.sandboxtestkit.engine.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.dockerjava.api.DockerClient;
import com.github.dockerjava.api.async.ResultCallback;
import com.github.dockerjava.api.model.Frame;
import com.github.dockerjava.api.model.StreamType;
import dev.sandboxtestkit.engine.support.DistantProcess;
import dev.sandboxtestkit.engine.support.Excerpt;
import dev.sandboxtestkit.engine.support.Text;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.util.List;
import java.util.Objects;

/** A command in a container. Docker's API cannot signal one or end its input, so it ends by itself or with its container. */
final class ExecProcess extends DistantProcess {

    private final Excerpt said = new Excerpt(2000);
    private final Pipe input = Pipe.open();
    private final Pipe output = Pipe.open();
    private final OutputStream toProcess = Channels.newOutputStream(input.sink());
    private final InputStream fromProcess = Channels.newInputStream(output.source());

    ExecProcess(DockerClient client, String container, List<String> command) throws IOException {
        String id = client.execCreateCmd(container)
                .withCmd(command.toArray(String[]::new))
                .withAttachStdin(true)
                .withAttachStdout(true)
                .withAttachStderr(true)
                .exec()
                .getId();
        client.execStartCmd(id)
                .withStdIn(Channels.newInputStream(input.source()))
                .exec(new ResultCallback.Adapter<Frame>() {
                    @Override
                    public void onNext(Frame frame) {
                        said.append(new String(frame.getPayload(), UTF_8));
                        try {
                            if (frame.getStreamType() != StreamType.STDERR) {
                                Channels.newOutputStream(output.sink()).write(frame.getPayload());
                            }
                        } catch (IOException nobodyReads) {
                            end(-1);
                        }
                    }

                    @Override
                    public void onError(Throwable failure) {
                        said.append(Text.message(failure));
                        end(-1);
                    }

                    @Override
                    public void onComplete() {
                        try {
                            end(Objects.requireNonNullElse(
                                            client.inspectExecCmd(id).exec().getExitCodeLong(), -1L)
                                    .intValue());
                        } catch (RuntimeException containerIsGone) {
                            end(-1);
                        }
                    }
                });
    }

    @Override
    public String lastOutput() {
        return said + (isAlive() ? "" : "\n(exit status " + exitValue() + ")");
    }

    @Override
    public OutputStream getOutputStream() {
        return toProcess;
    }

    @Override
    public InputStream getInputStream() {
        return fromProcess;
    }

    /** Stops listening to the process, and releases its pipes. */
    @Override
    public void destroy() {
        end(-1);
        close(input.source(), output.source());
    }

    private void end(int status) {
        exited(status);
        close(output.sink(), input.sink());
    }

    private void close(Closeable... ends) {
        for (Closeable end : ends) {
            try {
                end.close();
            } catch (IOException e) {
                said.append(Text.message(e));
            }
        }
    }
}
