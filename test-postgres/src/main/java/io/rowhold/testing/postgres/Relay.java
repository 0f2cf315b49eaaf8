package io.rowhold.testing.postgres;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;

/** Stands between clients and the test server, to count round trips and to break lines. */
public final class Relay implements AutoCloseable {
  private final URI server;
  private final ServerSocket listener = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
  private final List<Line> lines = new CopyOnWriteArrayList<>();
  private final AtomicInteger requestsUntilBreak = new AtomicInteger();
  private final CountDownLatch swallowed = new CountDownLatch(1);
  private volatile boolean deliversLastRequest;
  private volatile boolean silent;

  public Relay(String locator) throws IOException {
    server = URI.create(locator);
    new Thread(this::serve).start();
  }

  public String locator() {
    return "postgresql://127.0.0.1:"
        + listener.getLocalPort()
        + server.getRawPath()
        + "?"
        + server.getRawQuery();
  }

  /** Those of the first client, and so of no side connection. */
  public int roundTrips() {
    return lines.get(0).requests.get();
  }

  /** The next request reaches the server, and the line breaks before its answer. */
  public void dropNextAnswer() {
    breakAtRequest(1, true);
  }

  /** Breaks the line that carries the nth request from now, before or after the server has it. */
  public void breakAtRequest(int n, boolean delivered) {
    deliversLastRequest = delivered;
    requestsUntilBreak.set(n);
  }

  /** Calls off a break, and tells whether it was still to come. */
  public boolean cancelBreak() {
    return requestsUntilBreak.getAndSet(0) > 0;
  }

  /** From now on no line passes anything on, and none breaks. */
  public void fallSilent() {
    silent = true;
  }

  /** Waits until the silence has swallowed something. */
  public void awaitLoss() throws InterruptedException {
    swallowed.await();
  }

  public void breakAll() throws IOException {
    for (Line line : lines) {
      line.close();
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
    breakAll();
  }

  private void serve() {
    while (!listener.isClosed()) {
      try {
        Line line = new Line(listener.accept());
        lines.add(line);
        line.start();
        if (listener.isClosed()) {
          line.close();
        }
      } catch (IOException e) {
        log(e);
      }
    }
  }

  private static void log(IOException e) {
    System.getLogger(Relay.class.getName()).log(System.Logger.Level.DEBUG, "One end has closed", e);
  }

  private final class Line {
    private final Socket client;
    private final Socket backend = new Socket();
    private final AtomicInteger requests = new AtomicInteger();
    private final AtomicBoolean clientSpokeLast = new AtomicBoolean();
    private volatile boolean dropsAnswer;

    Line(Socket client) {
      this.client = client;
    }

    void start() throws IOException {
      try {
        backend.connect(
            new InetSocketAddress(
                server.getHost(), server.getPort() < 0 ? 5432 : server.getPort()));
      } catch (IOException e) {
        close();
        throw e;
      }
      new Thread(() -> copy(client, backend, this::passesRequest)).start();
      new Thread(() -> copy(backend, client, this::passesAnswer)).start();
    }

    void close() throws IOException {
      try (client) {
        backend.close();
      }
    }

    private boolean passesRequest() {
      if (clientSpokeLast.getAndSet(true)) {
        return true;
      }
      requests.incrementAndGet();
      dropsAnswer = requestsUntilBreak.decrementAndGet() == 0;
      return !dropsAnswer || deliversLastRequest;
    }

    private boolean passesAnswer() {
      clientSpokeLast.set(false);
      return !dropsAnswer;
    }

    private void copy(Socket from, Socket to, BooleanSupplier passes) {
      byte[] buffer = new byte[65_536];
      try (from;
          to) {
        to.setTcpNoDelay(true);
        InputStream input = from.getInputStream();
        for (int length = input.read(buffer);
            length > 0 && passes.getAsBoolean();
            length = input.read(buffer)) {
          if (silent) {
            swallowed.countDown();
          } else {
            to.getOutputStream().write(buffer, 0, length);
          }
        }
      } catch (IOException e) {
        log(e);
      }
    }
  }
}
