package cdetect.evaluation;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Makes a record's component a figure of {@code metrics.json}, and says how figures compare. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Figure {
  /** How the figures of several clips become one. */
  enum Overall {
    MEAN,
    SUM,
    WORST
  }

  Overall overall() default Overall.MEAN;

  boolean lowerIsBetter() default false;

  /** Any value that is no worse than this is as good as another. */
  double enough() default Double.NaN;

  /** Whether the printed summary has it. */
  boolean headline() default false;
}
