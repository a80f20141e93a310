package dev.sandboxtestkit.engine.decoy.net;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HttpRequestTest {

    @ParameterizedTest
    @ValueSource(
            strings = {
                "POST / HTTP/1.1\r\nContent-Length: 99\r\n\r\nmarker",
                "POST / HTTP/1.1\r\nConnection: close\r\nTransfer-Encoding: chunked\r\n\r\n6\r\nmarker\r\n0\r\n\r\n"
            })
    void aBodyIsEvidenceEvenIfItIsChunkedOrEndsInAReset(String sent) {
        InputStream reset = new InputStream() {
            @Override
            public int read() throws IOException {
                throw new IOException("reset");
            }
        };

        assertThat(HttpRequest.read(
                        new SequenceInputStream(new ByteArrayInputStream(sent.getBytes(ISO_8859_1)), reset)))
                .contains(new HttpRequest(sent));
    }
}
