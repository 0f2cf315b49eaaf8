package io.rowhold.fault;

import static io.rowhold.testing.CommandRun.rowhold;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowhold.cli.Main;
import io.rowhold.testing.Jvm;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.List;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FolderLockTest {
  @TempDir Path scratch;

  @Test
  void copyingAnOpenFolderNeitherFreesItNorLocksTheCopy() throws Exception {
    Path folder = scratch.resolve("shop");
    Path copy = scratch.resolve("copy");
    rowhold("env", "create", folder).succeeded();
    try (Connection holder = Ledger.connect(folder)) {
      PathUtils.copyDirectory(folder, copy);

      assertThat(verifyInAnotherProcess(folder)).contains("in use by another process");
      assertThat(verifyInAnotherProcess(copy)).contains("is whole");
      assertThat(holder.isValid(0)).isTrue();
    }
    assertThat(verifyInAnotherProcess(folder)).contains("is whole");
  }

  private static String verifyInAnotherProcess(Path folder)
      throws IOException, InterruptedException {
    Process process =
        Jvm.running(Main.class, List.of("env", "verify", folder)).redirectErrorStream(true).start();
    String said = new String(process.getInputStream().readAllBytes(), UTF_8);
    process.waitFor();
    return said;
  }
}
