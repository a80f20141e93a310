package example;

import java.nio.file.Path;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.context.annotation.Bean;

@SpringBootConfiguration
class AgentApplication {

    record SandboxSettings(Path file) {}

    @Bean
    SandboxSettings sandboxSettings(@Value("${sandbox}") String file) {
        return new SandboxSettings(Path.of(file));
    }
}
