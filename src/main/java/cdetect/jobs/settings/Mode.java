package cdetect.jobs.settings;

/** The two kinds of job. */
public enum Mode {
  RUN,
  BACKGROUND
}
