package landfall.cli;

import static java.util.stream.Collectors.joining;

import java.util.List;
import landfall.base.MessageFormatter;
import landfall.db.server.AuthenticationMethod;
import landfall.spec.ColumnType;
import landfall.spec.MergeMode;
import picocli.CommandLine;

/// Converts an argument to the enum constant whose `toString()` matches, ignoring case. Replaces picocli's converter,
/// whose error message also lists the Java constant names.
abstract class EnumConverter<E extends Enum<E>> implements CommandLine.ITypeConverter<E> {
    private final List<E> constants;

    private EnumConverter(E[] constants) {
        this.constants = List.of(constants);
    }

    @Override
    public E convert(String argument) {
        return constants.stream()
                .filter(constant -> constant.toString().equalsIgnoreCase(argument))
                .findFirst()
                .orElseThrow(() ->
                        new CommandLine.TypeConversionException(MessageFormatter.quote(argument) + " is not one of "
                                + constants.stream().map(Object::toString).collect(joining(", ")) + "."));
    }

    static final class MergeModeConverter extends EnumConverter<MergeMode> {
        MergeModeConverter() {
            super(MergeMode.values());
        }
    }

    static final class ColumnTypeConverter extends EnumConverter<ColumnType> {
        ColumnTypeConverter() {
            super(ColumnType.values());
        }
    }

    static final class AuthenticationConverter extends EnumConverter<AuthenticationMethod> {
        AuthenticationConverter() {
            super(AuthenticationMethod.values());
        }
    }
}
