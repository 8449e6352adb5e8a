package dev.lagoa.cli.resident;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** The client's side of a command that the resident process runs. */
public final class RemoteCommand implements Closeable {
    /** The exit code by which a command, having done nothing, asks for a process of its own. lagoa.cmd knows it too. */
    public static final int NEEDS_OWN_PROCESS = 199;

    private static final int INPUT_BYTES = 1 << 16;

    private final Connection connection;
    private final CountDownLatch ended = new CountDownLatch(1);
    private volatile boolean printing;

    RemoteCommand(Connection connection) {
        this.connection = connection;
    }

    /** Runs the command, passes its streams along, and gives its exit code. Fails if the resident process is lost. */
    public int run(Request request, InputStream in, PrintStream out, PrintStream err) throws IOException {
        try {
            connection.send(Connection.Kind.RUN, request.encode());
            while (true) {
                Connection.Packet packet = connection.receive();
                if (packet.kind() == Connection.Kind.EXIT) {
                    return packet.number();
                }
                if (packet.kind() == Connection.Kind.READ) {
                    sendInput(in);
                } else {
                    print(packet.content(), packet.kind() == Connection.Kind.OUT ? out : err);
                }
            }
        } finally {
            ended.countDown();
        }
    }

    /** Cancels the command from another thread, and waits until its writes have cleaned up. */
    public void cancel() throws IOException, InterruptedException {
        connection.send(Connection.Kind.CANCEL);
        // A pager that reads no more would keep the end from ever arriving.
        while (!ended.await(1, TimeUnit.SECONDS) && !printing) {}
    }

    @Override
    public void close() throws IOException {
        connection.close();
    }

    private void print(byte[] bytes, PrintStream stream) {
        printing = true;
        stream.write(bytes, 0, bytes.length);
        stream.flush();
        printing = false;
    }

    /** On another thread, so that the command can end while its input is silent. */
    private void sendInput(InputStream in) {
        Thread reader = new Thread() {
            @Override
            public void run() {
                try {
                    byte[] bytes = new byte[INPUT_BYTES];
                    connection.send(Connection.Kind.IN, ByteBuffer.wrap(bytes, 0, Math.max(0, in.read(bytes))));
                } catch (IOException broken) {
                    // The command must not take a part of its input for the whole.
                    try {
                        connection.send(Connection.Kind.CANCEL);
                    } catch (IOException lost) {
                        // The receiving thread reports it.
                    }
                }
            }
        };
        reader.setDaemon(true);
        reader.start();
    }
}
